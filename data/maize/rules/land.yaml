# Water and soil.
facts:
  drought_prone: {type: yes_no, default: no, label: {en: Prone to drought, zh: 容易干旱}}
  dry_field: {type: yes_no, default: no, label: {en: Dry field, zh: 易旱地块}}
  poor_land: {type: yes_no, default: no, label: {en: Poor land, zh: 薄地}}

rules:
  dry-west:
    when: site.prefecture_zh in ["白城市", "松原市"] or site.precip_mm < 500
    conclude: {drought_prone: yes}
    because:
      en: The west of the province is short of rain for maize. This county gets about {site.precip_may_sep_mm} mm from May to September.
      zh: 吉林西部种玉米雨水偏少，本县 5 到 9 月降水约 {site.precip_may_sep_mm} 毫米。
    basis: extension advice, doi:10.1109/Agro-Geoinformatics59224.2023.10233611

  sand-dries-out:
    when: land == "sandy"
    conclude: {drought_prone: yes}
    because: {en: Sandy soil holds little water., zh: 沙土地存不住水。}
    basis: extension advice

  dry-unless-watered:
    when: drought_prone and not first(irrigated, false) or land == "hill" and not irrigated
    conclude: {dry_field: yes}
    because:
      en: Unless it can be watered, we treat this as a dry field.
      zh: 除非能浇上水，这块地按易旱地对待。
    basis: extension advice; our setting where irrigation is not known

  poor-soil:
    when: fertility == "low" or land == "saline"
    conclude: {poor_land: yes}
    because: {en: Poor or salty soil cannot feed a dense stand., zh: 薄地、盐碱地养不起太密的苗。}
    basis: extension advice

  dense-type:
    derive:
      dense: first(variety.density_min_per_ha, variety.density_max_per_ha) >= 67500
    basis: extension advice

  dense-on-hard-land:
    when: poor_land or dry_field
    demote: variety.dense
    priority: 1
    because:
      en: It is bred for {round(variety.thinnest / 15, -2)} plants a mu or more, which needs more water and fertility than this field has.
      zh: 它是密植品种，每亩要保苗 {round(variety.thinnest / 15, -2)} 株以上，这块地的水肥跟不上。
    basis: extension advice

  dense-needs-good-land:
    when: not (poor_land or dry_field) and first(fertility, "medium") != "high"
    caution: variety.dense
    because: {en: It is a dense type and pays only with good water and fertility., zh: 它是密植品种，水肥好的地才能发挥出来。}
    basis: extension advice

  thin-stand-suits:
    when: poor_land or dry_field
    prefer: variety.thinnest <= 55000
    weight: 3
    because: {en: "It does well at a thin stand, which suits poor or dry land.", zh: 适合稀一点种，薄地、旱地更稳当。}
    basis: extension advice; the limit is our setting

  asks-for-better-soil:
    when: poor_land or fertility == "medium"
    caution: known(variety.soil_fertility_need) and (poor_land or variety.soil_fertility_need == "high")
    because:
      en: Its notice asks for {variety.soil_fertility_need}, so expect less from it on this soil.
      zh: 公告要求{variety.soil_fertility_need}的地块，在这块地上产量会打折扣。
    basis: notice

  drought-not-rated:
    when: dry_field
    topic: warning
    advise:
      en: Drought is a risk on this field, and approval notices do not rate drought tolerance. Ask locally which varieties held up in dry years.
      zh: 这块地容易旱，而审定公告不评抗旱性。请再问问当地旱年哪些品种表现好。
    basis: our setting

  salt-not-rated:
    when: land == "saline"
    topic: warning
    advise:
      en: Approval notices do not rate salt tolerance, so we cannot tell which of these bears it. Try a small plot first.
      zh: 审定公告不评耐盐碱性，我们说不准哪个品种耐碱，请先小面积试种。
    basis: our setting
