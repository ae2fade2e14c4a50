# The columns of the tables, then those that rules derive. docs/data.md gives their sources and limits.
columns:
  variety.name_zh: {type: text, label: {en: Name, zh: 品种名}}
  variety.approval_no: {type: text, label: {en: Approval number, zh: 审定编号}}
  variety.approval_year: {type: number, label: {en: Approval year, zh: 审定年份}}
  variety.use: {type: choice, scale: uses, label: {en: Use, zh: 用途}}
  variety.maturity: {type: choice, scale: maturity, estimate: variety.likely_class, label: {en: Maturity class, zh: 熟期}}
  variety.days_to_maturity: {type: number, unit: days, label: {en: Growth period, zh: 生育期}}
  variety.heat_units_10c: {type: number, unit: heat, label: {en: Heat need stated in the notice, zh: 公告所列活动积温}}
  variety.plant_height_cm: {type: number, unit: centimetres, label: {en: Plant height, zh: 株高}}
  variety.ear_height_cm: {type: number, unit: centimetres, label: {en: Ear height, zh: 穗位}}
  variety.ear_length_cm: {type: number, unit: centimetres, label: {en: Ear length, zh: 穗长}}
  variety.kernel_type:
    type: choice
    label: {en: Kernel type, zh: 粒型}
    options:
      dent: {en: dent, zh: 马齿型}
      near_dent: {en: near dent, zh: 偏马齿型}
      semi_dent: {en: semi-dent, zh: 半马齿型}
      semi_flint: {en: semi-flint, zh: 半硬粒型}
      near_flint: {en: near flint, zh: 偏硬粒型}
      flint: {en: flint, zh: 硬粒型}
      waxy: {en: waxy, zh: 糯质型}
  variety.hundred_kernel_g: {type: number, unit: grams, label: {en: Weight of 100 kernels, zh: 百粒重}}
  variety.test_weight_g_l: {type: number, unit: test_weight, label: {en: Test weight, zh: 容重}}
  variety.starch_pct: {type: number, unit: percent, label: {en: Starch, zh: 粗淀粉}}
  variety.protein_pct: {type: number, unit: percent, label: {en: Protein, zh: 粗蛋白}}
  variety.trial_yield_kg_ha: {type: number, unit: yield, label: {en: Trial yield, zh: 试验产量}}
  variety.yield_vs_check_pct: {type: number, unit: percent, label: {en: Gain over the check, zh: 比对照增产}}
  variety.check_variety: {type: text, label: {en: Check variety, zh: 对照品种}}
  variety.density_min_per_ha: {type: number, unit: stand, label: {en: Lowest stand, zh: 保苗下限}}
  variety.density_max_per_ha: {type: number, unit: stand, label: {en: Highest stand, zh: 保苗上限}}
  variety.sowing_window: {type: period, label: {en: Sowing window, zh: 播期}}
  variety.head_smut: {type: choice, scale: resistance, label: {en: Head smut, zh: 丝黑穗病}}
  variety.stalk_rot: {type: choice, scale: resistance, label: {en: Stalk rot, zh: 茎腐病}}
  variety.northern_leaf_blight: {type: choice, scale: resistance, label: {en: Northern leaf blight, zh: 大斑病}}
  variety.curvularia_leaf_spot: {type: choice, scale: resistance, label: {en: Curvularia leaf spot, zh: 弯孢叶斑病}}
  variety.gray_leaf_spot: {type: choice, scale: resistance, label: {en: Gray leaf spot, zh: 灰斑病}}
  variety.ear_rot: {type: choice, scale: resistance, label: {en: Ear rot, zh: 穗腐病}}
  variety.corn_borer: {type: choice, scale: resistance, label: {en: Corn borer, zh: 玉米螟}}
  variety.lodging_pct: {type: number, unit: percent, label: {en: Lodging in trials, zh: 试验倒伏率}}
  variety.lodging_class:
    type: choice
    ordered: true
    label: {en: Lodging rating, zh: 抗倒评价}
    options:
      medium: {en: medium, zh: 中等}
      fairly_resistant: {en: fairly resistant, zh: 较抗倒}
      resistant: {en: resistant, zh: 抗倒}
  variety.approved_provinces: {type: choices, scale: provinces, label: {en: Approved provinces, zh: 适宜省份}}
  variety.approved_zones: {type: choices, scale: zones, label: {en: Approved zones, zh: 适宜区域}}
  variety.soil_fertility_need:
    type: choice
    label: {en: Soil needed, zh: 地力要求}
    options:
      medium_or_better: {en: medium fertility or better, zh: 中等肥力以上}
      high: {en: high fertility, zh: 高肥力}
  variety.jilin_fit:
    type: choice
    label: {en: Approval in Jilin, zh: 吉林审定情况}
    options:
      "yes": {en: the approval names Jilin, zh: 审定区域包括吉林}
      zone_implied: {en: a national zone that covers part of Jilin, zh: 国审区域覆盖吉林部分地区}
      neighbour_only: {en: no Jilin approval seen, zh: 未见吉林审定}
  variety.maturity_basis: {type: choice, options: [stated, trial_group, check_variety]}
  variety.caution_where_severe: {type: choices, scale: troubles, label: {en: Avoid where these are severe, zh: 重发区慎用}}
  # `binding`: a withdrawal in the shipped table applies whatever was changed here.
  variety.withdrawn_in_jilin: {type: number, binding: true, label: {en: Withdrawn in Jilin, zh: 退出年份}}
  variety.site_heat_required: {type: number, unit: heat, label: {en: Least heat asked of the site, zh: 公告要求的当地积温}}
  variety.excluded_prefectures: {type: choices, scale: prefectures, label: {en: Prefectures left out, zh: 不包括的地区}}
  variety.source_kind:
    type: choice
    label: {en: Our source, zh: 资料来源}
    options:
      notice_reprint: {en: a reprint of the approval notice, zh: 审定公告转载}
      paraphrase: {en: a paraphrase of the notice, zh: 公告的转述}
      journal_abstract: {en: a journal abstract, zh: 期刊摘要}
      preliminary_notice: {en: a preliminary notice, zh: 初审公示}
      seller_page: {en: a seller's page, zh: 销售商页面}
  variety.source: {type: text}
  variety.notes: {type: text}
  variety.jilin_registration: {type: text, label: {en: Jilin registration of an outside approval, zh: 吉林引种备案号}}

  site.code: {type: text}
  site.name_zh: {type: text}
  site.pinyin: {type: text}
  site.prefecture_code: {type: text}
  site.prefecture_zh: {type: choice, scale: prefectures, label: {en: Prefecture, zh: 所在市州}}
  site.lat: {type: number}
  site.lon: {type: number}
  site.seat_elev_m: {type: number, unit: metres}
  site.field_elev_m: {type: number, unit: metres, label: {en: Typical field elevation, zh: 全县耕地大致海拔}}
  site.season_heat: {type: number, unit: heat, label: {en: County's season heat, zh: 全县生长季积温}}
  site.annual_heat: {type: number, unit: heat}
  site.precip_mm: {type: number}
  site.precip_may_sep_mm: {type: number}
  site.wind_pressure_kn_m2: {type: number}
  site.climate_basis: {type: choice, options: [station, modelled]}
  site.tmean_4_c: {type: number}
  site.tmean_5_c: {type: number}
  site.tmean_6_c: {type: number}
  site.tmean_7_c: {type: number}
  site.tmean_8_c: {type: number}
  site.tmean_9_c: {type: number}
  site.zone_classes: {type: choices, scale: maturity}
  site.main_class: {type: choice, scale: maturity}

  variety.need: {type: number, unit: heat, label: {en: Heat needed, zh: 所需积温}}
  variety.margin: {type: number, unit: heat, label: {en: Heat to spare, zh: 积温余量}}
  variety.weak_to: {type: choices, scale: troubles}
  variety.strong_against: {type: choices, scale: troubles}
  variety.lodging_estimate: {type: choice, scale: levels, label: {en: Lodging risk (our estimate), zh: 倒伏风险（估计）}}
  variety.class_by_need: {type: choice, scale: maturity}
  variety.yield_of:
    type: choice
    label: {en: Yield is weighed as, zh: 产量口径}
    options:
      grain: {en: grain, zh: 籽粒}
      dry_matter: {en: whole-plant dry matter, zh: 全株干重}
      fresh_ears: {en: fresh ears, zh: 鲜穗}
  variety.trial_system:
    type: choice
    options:
      jilin: {en: Jilin's own trials, zh: 吉林省区试}
      national: {en: national trials, zh: 国家区试}

  # Filled by `grainsage mine`.
  variety.group: {type: text, mined: true}
  variety.group_confidence: {type: number, mined: true}
  variety.similar: {type: choices, mined: true, label: {en: Similar varieties, zh: 相似品种}}
  variety.class_by_days: {type: choice, scale: maturity, mined: true}
  variety.class_by_region: {type: choice, scale: maturity, mined: true}
