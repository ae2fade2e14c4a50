cases:
  highly-susceptible-is-barred:
    answers: {county: 农安县, use: waxy}
    never: [春糯9]
    says: {春糯9: [national-standard]}
  ratings-are-told:
    answers: {county: 榆树市}
    says: {吉农玉1801: [all-round-resistance, known-weaknesses], 先丰188: [notice-warning]}
  leaf-blight:
    answers: {county: 榆树市, troubles: northern_leaf_blight}
    never: [吉单668, 吉单621]
    says: {吉单668: [had-leaf-blight], 吉农玉1801: [resists-leaf-blight]}
  stalk-rot:
    answers: {county: 榆树市, troubles: stalk_rot}
    never: [龙生501, 和冠33]
    says: {和冠33: [had-stalk-rot], 先丰168: [resists-stalk-rot]}
  head-smut:
    answers: {county: 榆树市, troubles: head_smut}
    never: [吉农玉1801]
    says: {吉农玉1801: [had-head-smut], 吉单668: [resists-head-smut]}
    fires: [smut-lasts-in-soil]
  ear-rot-warning-outranks-a-blank:
    answers: {county: 梨树县, troubles: ear_rot}
    never: [亨达636, 优迪871]
    says: {优迪871: [had-ear-rot], 鸿翔骏腾758: [resists-ear-rot]}
  notice-warns-though-unrated:
    answers: {county: 梨树县, troubles: gray_leaf_spot}
    never: [先玉1225, 优迪871]
    says: {先玉1225: [notice-warns-against], 优迪871: [had-gray-leaf-spot], 辽玉2号: [resists-gray-leaf-spot]}
  unrated-is-kept:
    answers: {county: 敦化市, troubles: [curvularia_leaf_spot, corn_borer]}
    never: [吉东705]
    says: {D802: [had-curvularia, had-borer], 天和22: [resists-curvularia, resists-borer]}
  cool-ground:
    answers: {county: 敦化市}
    says: {天和22: [blight-on-cool-ground]}
  maize-after-maize:
    answers: {county: 榆树市, previous_crop: maize}
    says: {吉农玉1801: [maize-after-maize]}
    fires: [maize-after-maize-advice]
  lodging-field:
    answers: {county: 榆树市, lodging: yes}
    facts: {lodging_risk: high}
    says:
      秋实3099: [stands-on-exposed-field, lodging-estimate]
      吉单432: [tall-on-exposed-field]
      和冠33: [rotten-stalks-fall]
      吉单198: [rated-to-stand]
      吉单669: [dense-on-exposed-field]
      吉农大668: [some-lodged-in-trials]
    fires: [against-lodging, lodging-is-estimated, why-thin-stand]
  wet-land-lodges:
    answers: {county: 扶余市, land: low_wet, lodging: no}
    facts: {lodging_risk: high}
    fires: [drain-wet-land]
  not-knowing-is-not-no:
    answers: {county: 榆树市, lodging: unknown}
    facts: {lodging_risk: unknown}
  windy-district:
    answers: {county: 洮北区, harvest: hand}
    facts: {lodging_risk: medium}
    says: {吉单432: [tall-plant]}
  machine-harvest:
    answers: {county: 梨树县, harvest: machine_ear}
    facts: {lodging_risk: medium, lodging_limit: 3}
    says: {吉农大668: [lodged-in-trials], 翔玉998: [stands-for-harvest], 吉单432: [tall-for-machines], 龙作1号: [lodging-not-estimated]}
  combine-harvest:
    answers: {county: 农安县, harvest: machine_grain}
    says: {吉单432: [tall-for-machines]}
  hand-harvest:
    answers: {county: 梨树县, harvest: hand}
    facts: {lodging_limit: 8}
    silent: [tall-for-machines]
  dry-west:
    answers: {county: 通榆县, irrigated: no}
    facts: {dry_field: yes, smut_weather: yes}
    says: {吉单669: [dense-on-hard-land], 优迪871: [thin-stand-suits, smut-in-slow-seedbed]}
    fires: [drought-not-rated]
  watered-west:
    answers: {county: 通榆县, irrigated: yes, fertility: high}
    facts: {drought_prone: yes, dry_field: no}
    silent: [dense-on-hard-land, dense-needs-good-land]
    fires: [thick-stand]
  sand:
    answers: {county: 榆树市, land: sandy}
    facts: {dry_field: yes}
  salt:
    answers: {county: 大安市, land: saline}
    facts: {poor_land: yes}
    says: {优迪871: [asks-for-better-soil]}
    fires: [salt-not-rated, thin-stand]
  dense-type-on-average-land:
    answers: {county: 敦化市, fertility: medium}
    says: {利合1026: [dense-needs-good-land]}
