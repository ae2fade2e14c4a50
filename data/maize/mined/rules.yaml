# Mined rules in force. Mining never changes them, and leaves your edits alone.
likeness:
  variety.need:
    spread: 172.573
  variety.days_to_maturity:
    spread: 5.078
  variety.plant_height_cm:
    spread: 21.197
  variety.ear_height_cm:
    spread: 12.755
  variety.ear_length_cm:
    spread: 1.475
  variety.kernel_type:
    spread: 1.0
  variety.hundred_kernel_g:
    spread: 3.229
  variety.test_weight_g_l:
    spread: 19.813
  variety.starch_pct:
    spread: 2.153
  variety.protein_pct:
    spread: 1.052
  variety.density_max_per_ha:
    spread: 9312.306
  variety.northern_leaf_blight:
    spread: 1.295
  variety.stalk_rot:
    spread: 1.065
  variety.head_smut:
    spread: 1.36
  variety.ear_rot:
    spread: 1.199
  variety.gray_leaf_spot:
    spread: 1.233
rules:
  days-jilin-very_early:
    for: variety.use == "grain" and not known(variety.maturity) and variety.trial_system == "jilin" and variety.days_to_maturity < 115.5
    derive:
      class_by_days: '"very_early"'
    because:
      en: "In Jilin's own trials, “Growth period: under 115.5” points to very early. In cross-validation that was right for 100% of 6 varieties."
      zh: 在吉林省区试里，生育期不到 115.5 的大致算极早熟；用 6 个品种交叉验证，猜对 100%。
    basis: 'mined; all steps together: 66% right in cross-validation on 71 varieties'
    evidence:
      rows: 6
      support: 0.085
      confidence: 1.0
      lift: 11.83
      accuracy: 1.0
  days-answer-very_early:
    when: growth_days < 115.5
    conclude:
      wanted_class: very_early
    because:
      en: "In Jilin's own trials, “Growth period: under 115.5” points to very early. In cross-validation that was right for 100% of 6 varieties."
      zh: 在吉林省区试里，生育期不到 115.5 的大致算极早熟；用 6 个品种交叉验证，猜对 100%。
    basis: 'mined; all steps together: 66% right in cross-validation on 71 varieties'
    evidence:
      rows: 6
      support: 0.085
      confidence: 1.0
      lift: 11.83
      accuracy: 1.0
  days-jilin-early:
    for: variety.use == "grain" and not known(variety.maturity) and variety.trial_system == "jilin" and 115.5 <= variety.days_to_maturity < 120.5
    derive:
      class_by_days: '"early"'
    because:
      en: "In Jilin's own trials, “Growth period: 115.5 to 120.5” points to early. In cross-validation that was right for 75% of 8 varieties."
      zh: 在吉林省区试里，生育期在 115.5 到 120.5 之间的大致算早熟；用 8 个品种交叉验证，猜对 75%。
    basis: 'mined; all steps together: 66% right in cross-validation on 71 varieties'
    evidence:
      rows: 8
      support: 0.099
      confidence: 0.875
      lift: 8.88
      accuracy: 0.75
  days-answer-early:
    when: 115.5 <= growth_days < 120.5
    conclude:
      wanted_class: early
    because:
      en: "In Jilin's own trials, “Growth period: 115.5 to 120.5” points to early. In cross-validation that was right for 75% of 8 varieties."
      zh: 在吉林省区试里，生育期在 115.5 到 120.5 之间的大致算早熟；用 8 个品种交叉验证，猜对 75%。
    basis: 'mined; all steps together: 66% right in cross-validation on 71 varieties'
    evidence:
      rows: 8
      support: 0.099
      confidence: 0.875
      lift: 8.88
      accuracy: 0.75
  days-jilin-mid_early:
    for: variety.use == "grain" and not known(variety.maturity) and variety.trial_system == "jilin" and 120.5 <= variety.days_to_maturity < 123.5
    derive:
      class_by_days: '"mid_early"'
    because:
      en: "In Jilin's own trials, “Growth period: 120.5 to 123.5” points to mid-early. In cross-validation that was right for 71% of 8 varieties."
      zh: 在吉林省区试里，生育期在 120.5 到 123.5 之间的大致算中早熟；用 8 个品种交叉验证，猜对 71%。
    basis: 'mined; all steps together: 66% right in cross-validation on 71 varieties'
    evidence:
      rows: 8
      support: 0.085
      confidence: 0.75
      lift: 5.92
      accuracy: 0.713
  days-answer-mid_early:
    when: 120.5 <= growth_days < 123.5
    conclude:
      wanted_class: mid_early
    because:
      en: "In Jilin's own trials, “Growth period: 120.5 to 123.5” points to mid-early. In cross-validation that was right for 71% of 8 varieties."
      zh: 在吉林省区试里，生育期在 120.5 到 123.5 之间的大致算中早熟；用 8 个品种交叉验证，猜对 71%。
    basis: 'mined; all steps together: 66% right in cross-validation on 71 varieties'
    evidence:
      rows: 8
      support: 0.085
      confidence: 0.75
      lift: 5.92
      accuracy: 0.713
  days-jilin-mid:
    for: variety.use == "grain" and not known(variety.maturity) and variety.trial_system == "jilin" and 123.5 <= variety.days_to_maturity < 126.5
    derive:
      class_by_days: '"mid"'
    because:
      en: "In Jilin's own trials, “Growth period: 123.5 to 126.5” points to mid-season. In cross-validation that was right for 60% of 15 varieties."
      zh: 在吉林省区试里，生育期在 123.5 到 126.5 之间的大致算中熟；用 15 个品种交叉验证，猜对 60%。
    basis: 'mined; all steps together: 66% right in cross-validation on 71 varieties'
    evidence:
      rows: 15
      support: 0.155
      confidence: 0.733
      lift: 2.74
      accuracy: 0.6
  days-answer-mid:
    when: 123.5 <= growth_days < 126.5
    conclude:
      wanted_class: mid
    because:
      en: "In Jilin's own trials, “Growth period: 123.5 to 126.5” points to mid-season. In cross-validation that was right for 60% of 15 varieties."
      zh: 在吉林省区试里，生育期在 123.5 到 126.5 之间的大致算中熟；用 15 个品种交叉验证，猜对 60%。
    basis: 'mined; all steps together: 66% right in cross-validation on 71 varieties'
    evidence:
      rows: 15
      support: 0.155
      confidence: 0.733
      lift: 2.74
      accuracy: 0.6
  days-jilin-mid_late:
    for: variety.use == "grain" and not known(variety.maturity) and variety.trial_system == "jilin" and 126.5 <= variety.days_to_maturity < 129.5
    derive:
      class_by_days: '"mid_late"'
    because:
      en: "In Jilin's own trials, “Growth period: 126.5 to 129.5” points to mid-late. In cross-validation that was right for 66% of 29 varieties."
      zh: 在吉林省区试里，生育期在 126.5 到 129.5 之间的大致算中晚熟；用 29 个品种交叉验证，猜对 66%。
    basis: 'mined; all steps together: 66% right in cross-validation on 71 varieties'
    evidence:
      rows: 29
      support: 0.282
      confidence: 0.69
      lift: 2.04
      accuracy: 0.662
  days-answer-mid_late:
    when: 126.5 <= growth_days < 129.5
    conclude:
      wanted_class: mid_late
    because:
      en: "In Jilin's own trials, “Growth period: 126.5 to 129.5” points to mid-late. In cross-validation that was right for 66% of 29 varieties."
      zh: 在吉林省区试里，生育期在 126.5 到 129.5 之间的大致算中晚熟；用 29 个品种交叉验证，猜对 66%。
    basis: 'mined; all steps together: 66% right in cross-validation on 71 varieties'
    evidence:
      rows: 29
      support: 0.282
      confidence: 0.69
      lift: 2.04
      accuracy: 0.662
  days-answer-late:
    when: 129.5 <= growth_days
    conclude:
      wanted_class: late
    because:
      en: "In Jilin's own trials, “Growth period: 129.5 or more” points to late. In cross-validation that was right for 18% of 5 varieties."
      zh: 在吉林省区试里，生育期在 129.5 以上的大致算晚熟；用 5 个品种交叉验证，猜对 18%。
    basis: 'mined; all steps together: 66% right in cross-validation on 71 varieties'
    evidence:
      rows: 5
      support: 0.042
      confidence: 0.6
      lift: 7.1
      accuracy: 0.18
  days-national-very_early:
    for: variety.use == "grain" and not known(variety.maturity) and variety.trial_system == "national" and variety.days_to_maturity < 121.2
    derive:
      class_by_days: '"very_early"'
    because:
      en: 'In national trials, “Growth period: under 121.2” points to very early. In cross-validation that was right for 89% of 9 varieties.'
      zh: 在国家区试里，生育期不到 121.2 的大致算极早熟；用 9 个品种交叉验证，猜对 89%。
    basis: 'mined; all steps together: 57% right in cross-validation on 50 varieties'
    evidence:
      rows: 9
      support: 0.16
      confidence: 0.889
      lift: 5.56
      accuracy: 0.889
  days-national-mid_early:
    for: variety.use == "grain" and not known(variety.maturity) and variety.trial_system == "national" and 121.2 <= variety.days_to_maturity < 129.1
    derive:
      class_by_days: '"mid_early"'
    because:
      en: 'In national trials, “Growth period: 121.2 to 129.1” points to mid-early. In cross-validation that was right for 52% of 33 varieties.'
      zh: 在国家区试里，生育期在 121.2 到 129.1 之间的大致算中早熟；用 33 个品种交叉验证，猜对 52%。
    basis: 'mined; all steps together: 57% right in cross-validation on 50 varieties'
    evidence:
      rows: 33
      support: 0.36
      confidence: 0.545
      lift: 1.44
      accuracy: 0.518
  days-national-mid:
    for: variety.use == "grain" and not known(variety.maturity) and variety.trial_system == "national" and 129.1 <= variety.days_to_maturity
    derive:
      class_by_days: '"mid"'
    because:
      en: 'In national trials, “Growth period: 129.1 or more” points to mid-season. In cross-validation that was right for 40% of 8 varieties.'
      zh: 在国家区试里，生育期在 129.1 以上的大致算中熟；用 8 个品种交叉验证，猜对 40%。
    basis: 'mined; all steps together: 57% right in cross-validation on 50 varieties'
    evidence:
      rows: 8
      support: 0.14
      confidence: 0.875
      lift: 4.86
      accuracy: 0.4
  pattern-maturity-very_early-to-hundred_kernel_g-low:
    for: variety.use == "grain" and not known(variety.hundred_kernel_g) and variety.maturity == "very_early"
    advise:
      en: 'Of 15 varieties with “Maturity class: very early”, 93% have “Weight of 100 kernels: up to 36.4 g”. This is a pattern in the catalogue, not a record of this variety.'
      zh: 熟期为极早熟的 15 个品种里，有 93% 百粒重不超过 36.4 克。这是品种库里的规律，不是本品种的记录。
    topic: pattern
    basis: mined from maturity
    evidence:
      rows: 15
      support: 0.101
      confidence: 0.933
      lift: 2.8
      accuracy: 0.933
  pattern-plant_height_cm-low-to-ear_height_cm-low:
    for: variety.use == "grain" and not known(variety.ear_height_cm) and variety.plant_height_cm <= 283
    advise:
      en: 'Of 53 varieties with “Plant height: up to 283 cm”, 76% have “Ear height: up to 109 cm”. This is a pattern in the catalogue, not a record of this variety.'
      zh: 株高不超过 283 厘米的 53 个品种里，有 76% 穗位不超过 109 厘米。这是品种库里的规律，不是本品种的记录。
    topic: pattern
    basis: mined from plant_height_cm
    evidence:
      rows: 53
      support: 0.248
      confidence: 0.755
      lift: 2.21
      accuracy: 0.755
  pattern-ear_height_cm-low-to-plant_height_cm-low:
    for: variety.use == "grain" and not known(variety.plant_height_cm) and variety.ear_height_cm <= 109
    advise:
      en: 'Of 55 varieties with “Ear height: up to 109 cm”, 73% have “Plant height: up to 283 cm”. This is a pattern in the catalogue, not a record of this variety.'
      zh: 穗位不超过 109 厘米的 55 个品种里，有 73% 株高不超过 283 厘米。这是品种库里的规律，不是本品种的记录。
    topic: pattern
    basis: mined from ear_height_cm
    evidence:
      rows: 55
      support: 0.248
      confidence: 0.727
      lift: 2.21
      accuracy: 0.727
  pattern-ear_height_cm-high-to-plant_height_cm-high:
    for: variety.use == "grain" and not known(variety.plant_height_cm) and variety.ear_height_cm > 120
    advise:
      en: 'Of 47 varieties with “Ear height: over 120 cm”, 70% have “Plant height: over 300 cm”. This is a pattern in the catalogue, not a record of this variety.'
      zh: 穗位超过 120 厘米的 47 个品种里，有 70% 株高超过 300 厘米。这是品种库里的规律，不是本品种的记录。
    topic: pattern
    basis: mined from ear_height_cm
    evidence:
      rows: 47
      support: 0.205
      confidence: 0.702
      lift: 2.09
      accuracy: 0.702
  prefecture-吉林市:
    when: site.prefecture_zh == "吉林市"
    conclude:
      region_classes:
        - mid_early
        - mid
        - mid_late
    because:
      en: 'Of the 90 varieties whose approved zone lies in Jilin City, 99% are of these classes: mid-early, mid-season, mid-late.'
      zh: 审定区域覆盖吉林市的 90 个品种里，99% 属于中早熟、中熟、中晚熟。
    basis: 'mined from approved zones, whose names hold a class: a summary, not a discovery'
    evidence:
      rows: 90
      support: 0.631
      confidence: 0.989
      lift: 1.37
      accuracy: 0.989
  prefecture-四平市:
    when: site.prefecture_zh == "四平市"
    conclude:
      region_classes:
        - mid_late
    because:
      en: 'Of the 36 varieties whose approved zone lies in Siping, 94% are of these classes: mid-late.'
      zh: 审定区域覆盖四平市的 36 个品种里，94% 属于中晚熟。
    basis: 'mined from approved zones, whose names hold a class: a summary, not a discovery'
    evidence:
      rows: 36
      support: 0.241
      confidence: 0.944
      lift: 3.25
      accuracy: 0.944
  prefecture-延边朝鲜族自治州:
    when: site.prefecture_zh == "延边朝鲜族自治州"
    conclude:
      region_classes:
        - very_early
        - early
        - mid_early
    because:
      en: 'Of the 41 varieties whose approved zone lies in Yanbian, 98% are of these classes: very early, early, mid-early.'
      zh: 审定区域覆盖延边州的 41 个品种里，98% 属于极早熟、早熟、中早熟。
    basis: 'mined from approved zones, whose names hold a class: a summary, not a discovery'
    evidence:
      rows: 41
      support: 0.284
      confidence: 0.976
      lift: 2.65
      accuracy: 0.976
  prefecture-松原市:
    when: site.prefecture_zh == "松原市"
    conclude:
      region_classes:
        - mid
        - mid_late
    because:
      en: 'Of the 62 varieties whose approved zone lies in Songyuan, 98% are of these classes: mid-season, mid-late.'
      zh: 审定区域覆盖松原市的 62 个品种里，98% 属于中熟、中晚熟。
    basis: 'mined from approved zones, whose names hold a class: a summary, not a discovery'
    evidence:
      rows: 62
      support: 0.433
      confidence: 0.984
      lift: 1.87
      accuracy: 0.984
  prefecture-白城市:
    when: site.prefecture_zh == "白城市"
    conclude:
      region_classes:
        - mid
        - mid_late
    because:
      en: 'Of the 60 varieties whose approved zone lies in Baicheng, 98% are of these classes: mid-season, mid-late.'
      zh: 审定区域覆盖白城市的 60 个品种里，98% 属于中熟、中晚熟。
    basis: 'mined from approved zones, whose names hold a class: a summary, not a discovery'
    evidence:
      rows: 60
      support: 0.418
      confidence: 0.983
      lift: 1.87
      accuracy: 0.983
  prefecture-白山市:
    when: site.prefecture_zh == "白山市"
    conclude:
      region_classes:
        - very_early
        - early
        - mid_early
    because:
      en: 'Of the 41 varieties whose approved zone lies in Baishan, 98% are of these classes: very early, early, mid-early.'
      zh: 审定区域覆盖白山市的 41 个品种里，98% 属于极早熟、早熟、中早熟。
    basis: 'mined from approved zones, whose names hold a class: a summary, not a discovery'
    evidence:
      rows: 41
      support: 0.284
      confidence: 0.976
      lift: 2.65
      accuracy: 0.976
  prefecture-辽源市:
    when: site.prefecture_zh == "辽源市"
    conclude:
      region_classes:
        - mid
        - mid_late
    because:
      en: 'Of the 62 varieties whose approved zone lies in Liaoyuan, 98% are of these classes: mid-season, mid-late.'
      zh: 审定区域覆盖辽源市的 62 个品种里，98% 属于中熟、中晚熟。
    basis: 'mined from approved zones, whose names hold a class: a summary, not a discovery'
    evidence:
      rows: 62
      support: 0.433
      confidence: 0.984
      lift: 1.87
      accuracy: 0.984
  prefecture-通化市:
    when: site.prefecture_zh == "通化市"
    conclude:
      region_classes:
        - mid_early
        - mid
        - mid_late
    because:
      en: 'Of the 89 varieties whose approved zone lies in Tonghua, 99% are of these classes: mid-early, mid-season, mid-late.'
      zh: 审定区域覆盖通化市的 89 个品种里，99% 属于中早熟、中熟、中晚熟。
    basis: 'mined from approved zones, whose names hold a class: a summary, not a discovery'
    evidence:
      rows: 89
      support: 0.624
      confidence: 0.989
      lift: 1.37
      accuracy: 0.989
  prefecture-长春市:
    when: site.prefecture_zh == "长春市"
    conclude:
      region_classes:
        - mid
        - mid_late
    because:
      en: 'Of the 62 varieties whose approved zone lies in Changchun, 98% are of these classes: mid-season, mid-late.'
      zh: 审定区域覆盖长春市的 62 个品种里，98% 属于中熟、中晚熟。
    basis: 'mined from approved zones, whose names hold a class: a summary, not a discovery'
    evidence:
      rows: 62
      support: 0.433
      confidence: 0.984
      lift: 1.87
      accuracy: 0.984
  province-approved_provinces-NX-to-maturity-very_early:
    for: variety.use == "grain" and not known(variety.maturity) and "NX" in variety.approved_provinces
    derive:
      class_by_region: '"very_early"'
    priority: 61
    because:
      en: 'Of 10 varieties with “Approved provinces: Ningxia”, 70% have “Maturity class: very early”. This is a pattern in the catalogue, not a record of this variety.'
      zh: 适宜省份包括宁夏的 10 个品种里，有 70% 熟期为极早熟。这是品种库里的规律，不是本品种的记录。
    basis: mined from approved_provinces
    evidence:
      rows: 10
      support: 0.051
      confidence: 0.7
      lift: 6.35
      accuracy: 0.61
