# The sample tables. Each becomes a public table, and a public project with the default settings, on first use.
canada:
  file: canada_2025.csv
  title: {en: "Grain elevators in Canada, 2025", zh: 加拿大粮库（2025 年）}
  credit:
    en: "Data: Canadian Grain Commission and Agriculture and Agri-Food Canada, Grain Elevators in Canada 2025, Open Government Licence - Canada."
    zh: 数据来源：加拿大谷物委员会、加拿大农业与农业食品部《Grain Elevators in Canada 2025》，采用 Open Government Licence - Canada 许可。
  columns:
    capacity_t: {label: {en: Capacity, zh: 仓容}, unit: {en: t, zh: 吨}}
    car_spots_min: {label: {en: Rail car spots, zh: 铁路装车位}}
    car_spots_class: {label: {en: Band of rail car spots, zh: 装车位档次}}
    operator: {label: {en: Operator, zh: 经营者}}
    railway:
      label: {en: Railway, zh: 铁路公司}
      options: {"NO": {en: none, zh: 无}, OTH: {en: other, zh: 其他}}
    rail_served:
      label: {en: Served by rail, zh: 通铁路}
      options: {"1": {en: "yes", zh: 是}, "0": {en: "no", zh: 否}}
    type:
      label: {en: Type, zh: 类型}
      options:
        Primary: {en: primary, zh: 产区收购库}
        Process: {en: process, zh: 加工库}
        Terminal: {en: terminal, zh: 港口中转库}
    province:
      options:
        AB: {en: Alberta, zh: 艾伯塔省}
        BC: {en: British Columbia, zh: 不列颠哥伦比亚省}
        MB: {en: Manitoba, zh: 马尼托巴省}
        NS: {en: Nova Scotia, zh: 新斯科舍省}
        "ON": {en: Ontario, zh: 安大略省}
        QU: {en: Quebec, zh: 魁北克省}
        SK: {en: Saskatchewan, zh: 萨斯喀彻温省}

jilin-made-up:
  file: jilin_made_up.csv
  title: {en: Jilin template (made-up depots), zh: 吉林粮库模板（虚构数据）}
  columns:
    仓容(吨): {label: {en: Capacity, zh: 仓容}, unit: {en: t, zh: 吨}}
    占地面积(平方米): {label: {en: Area, zh: 占地面积}, unit: {en: m², zh: 平方米}}
    职工人数(人): {label: {en: Staff, zh: 职工人数}, unit: {en: "", zh: 人}}
    铁路专用线(条): {label: {en: Rail lines, zh: 铁路专用线}, unit: {en: "", zh: 条}}
    公路线(条): {label: {en: Road lines, zh: 公路线}, unit: {en: "", zh: 条}}
    年收购量(吨): {label: {en: Annual purchase, zh: 年收购量}, unit: {en: t, zh: 吨}}
    年烘干量(吨): {label: {en: Annual drying, zh: 年烘干量}, unit: {en: t, zh: 吨}}
    年轮换量(吨): {label: {en: Annual rotation, zh: 年轮换量}, unit: {en: t, zh: 吨}}
    库型:
      label: {en: Kind, zh: 库型}
      options:
        中心库: {en: hub, zh: 中心库}
        储备库: {en: reserve, zh: 储备库}
        收储库: {en: collecting store, zh: 收储库}
        收购点: {en: buying point, zh: 收购点}
