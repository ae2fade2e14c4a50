# What farmers call their land. docs/reference/messages.md explains the keys.
words:
  land:
    question: land
    say: 地势, 地形, 地类, 地块类型, 土地类型, terrain, land type, type of land
    in_context: 地, 地块, 这块地, 那块地, 田, 土, 土质, land, field, fields, ground, soil
  land-flat:
    question: land
    means: flat
    say: >-
      平地, 平原, 平川, 平川地, 大平地, 平坦, 平整, 平溜, 平乎, 挺平, 很平, 溜平, 一马平川, 平洼不涝, 平田,
      flat, flatland, flatlands, level ground, level land, level field, plains
    in_context: 平, level, plain
  land-hill:
    question: land
    means: hill
    say: >-
      岗地, 地高, 地势高, 坡地, 坡大, 坡也大, 坡陡, 有坡, 山地, 山坡, 山坡地, 岗子, 岗子地, 岗上, 高岗, 高岗地, 漫岗, 漫岗地, 漫坡, 坡耕地, 丘陵, 半山坡, 山上, 岭上, 坡上, 岗坡地, 山岗, 梯田,
      hill, hills, hilly, hillside, hilltop, slope, slopes, sloping, sloped, high ground, upland, uplands, ridge
    in_context: 岗, 坡, 高, 陡, steep
    vague: 山区, 半山区, 山里, 山沟, mountains, mountainous
  land-low-wet:
    question: land
    means: low_wet
    say: >-
      涝洼地, 涝洼, 涝洼塘, 洼地, 低洼, 低洼地, 二洼地, 洼子, 洼塘, 涝地, 甸子地, 下湿地, 易涝, 爱涝, 好涝, 总涝, 老涝, 就涝, 容易涝, 内涝, 积水, 存水, 窝水, 排水不好, 排水差, 排不出水, 挺洼, 洼得很, 有点洼,
      low lying, low and wet, low wet, wet and low, low ground, low land, lowland, wet ground, wet land, wet field, waterlogged, waterlogging, waterlogs,
      poorly drained, poor drainage, drains badly, drains poorly, boggy, swampy, marshy, floods, standing water
    in_context: 洼, 涝, 低, 湿, low, wet
    vague: 涝了, 淹了, 水淹, 河套地, 河滩地, flooded
  land-sandy:
    question: land
    means: sandy
    say: 沙土地, 沙土, 沙地, 沙子地, 沙包地, 沙坨子, 沙坨地, 坨子地, 风沙地, 风沙土, 沙质土, 沙性, 沙壤土, 沙壤, 砂土, 砂土地, 砂地, 沙溜地, 沙子, sandy, sand
    in_context: 沙, 砂
  land-saline:
    question: land
    means: saline
    say: 盐碱地, 盐碱, 碱地, 碱性, 碱性大, 碱大, 碱巴拉, 碱疤瘌, 碱片, 返碱, 泛碱, 起碱, 碱土, 轻碱地, 碱甸子, saline, alkaline, alkali, salty, salt affected, salinity, sodic
    in_context: 碱, salt
  soil:
    question: fertility
    say: 地力, 肥力, 土壤肥力, 地力水平, 地劲, 地劲儿, fertility, soil fertility
    in_context: 地, 这块地, 那块地, 土, 土地, 土质, 土壤, 地块, soil, soils, land, ground
  soil-rich:
    question: fertility
    means: high
    say: 肥沃, 肥地, 好地, 挺肥, 很肥, 贼肥, 可肥, 老肥, 特别肥, 比较肥, 上等地, 一等地, 高肥力, 地有劲, 可有劲, 挺有劲, 老有劲, 肥得流油, 壮地, fertile
    in_context: 肥, 好, 挺好, 很好, 高, 壮, 足, 不错, 有劲, 上等, 肥实, 杠杠的, 嘎嘎好, rich, good, high, excellent, great
    vague: 黑土, 黑土地, black soil
  soil-average:
    question: fertility
    means: medium
    say: 不肥不瘦, 不肥不薄, 不好不坏, 不好不赖, 不好不孬, 中等地, 二等地, 中等肥力
    in_context: 一般, 中间那个, 中间的, the middle one, 一般般, 中等, 中, 还行, 还可以, 凑合, not bad, 普通, 中不溜, 马马虎虎, 说得过去, average, medium, moderate, middling, ordinary, so so, ok, okay
  soil-poor:
    question: fertility
    means: low
    say: 薄地, 瘦地, 贫瘠, 瘠薄, 挺贫, 孬地, 赖地, 破皮黄, 挺薄, 很薄, 太薄, 有点薄, 比较薄, 下等地, 三等地, 低肥力, 地没劲, 土层薄, 没啥肥力, 没肥力, infertile, barren, worn out
    in_context: 薄, 瘦, 差, 低, 孬, 赖, 不好, 不行, 不咋地, 不咋样, 不咋好, 不太好, 不怎么样, 没劲, 没啥劲, 下等, poor, thin, low, bad, weak
  water:
    question: irrigated
    means: "yes"
    say: >-
      能浇, 能浇水, 能浇上水, 能浇上, 浇水, 浇上水, 浇地, 浇得上, 浇得上水, 可以浇, 水浇地, 灌溉, 灌水, 浇了, 浇过, 能抽水, 能灌, 滴灌, 喷灌, 膜下滴灌, 水肥一体化, 有井, 机井, 水井, 电井, 打井, 打了井, 眼井, 口井, 水源,
      灌溉条件, 水浇条件, irrigate, irrigated, irrigation, can water, we water, i water, water from, water it, water the field, watering, drip, sprinkler, sprinklers, pivot, a well, wells, borehole
    in_context: 浇, 井, 水, 灌, 没问题, 没毛病, 方便, water
    vague: 不好浇, 浇水费劲
  no-water:
    question: irrigated
    means: "no"
    say: >-
      浇不上, 浇不上水, 浇不了, 浇不了水, 浇不着, 浇不着水, 浇不到, 灌不上, 灌不了, 靠天吃饭, 靠天收, 靠天, 靠老天, 靠老天爷, 看天吃饭, 望天收, 靠下雨, 靠雨水, 等下雨, 指着下雨, 雨养,
      上哪浇, 浇不起, 浇不起水, 能下雨就行, 下雨就行, 也没水, 上哪浇去, 全指老天爷, 指老天爷, no well, rainfed, rain fed, dryland, dry land farming, unirrigated, rely on rain, rely on the rain, depend on rain, depend on the rain, rain only, only rain
    in_context: 够呛, i wish
    vague: 旱地, 旱田
  elevation:
    question: elevation_m
    say: 海拔, 海拔高度, 高程, 地块海拔, elevation, altitude, above sea level, asl, high up
    in_context: 高度, 地高, 地势高, up, high
  metres: {question: elevation_m, role: unit, means: 1, in_context: "metre, meter, masl, 公尺"}
  feet: {question: elevation_m, role: unit, means: 0.3048, in_context: "英尺, feet, foot, ft"}
  li: {question: elevation_m, role: unit, means: 500, in_context: "里, 里地, 华里, li"}
  heat:
    question: site_heat
    say: 积温, ≥10℃积温, 10℃以上积温, 活动积温, heat, heat sum, heat units, accumulated temperature, accumulated heat, temperature sum, gdd, growing degree days
  degree-days: {question: site_heat, role: unit, means: 1, say: "度, ℃, degrees, degree days"}
  heat-of-season:
    question: heat_kind
    means: season
    say: 生长季积温, 生长期积温, season heat
    in_context: emergence to harvest, 生长季, 生长期, 一季, 这一季, 出苗到成熟, season, growing season, seasons
  heat-of-year:
    question: heat_kind
    means: annual
    say: 全年积温, 全年活动积温, 全年的积温, 年活动积温, 年积温, annual heat, annual heat sum
    in_context: 全年, 一年, 整年, 一整年, annual, yearly, whole year, whole years, full year
  heat-effective:
    question: heat_kind
    means: effective
    say: 有效积温, effective heat, effective heat sum, effective accumulated temperature
    in_context: 有效, effective
  area:
    question: area_ha
    role: plan
    say: 面积, 种植面积, 玉米面积, 承包面积, 地块面积, 播种面积, 耕地面积, area, size, field size, acreage
  hectares: {question: area_ha, role: unit, means: 1, say: "垧, 坰, 晌, 垧地, 晌地, 公顷, 公顷地, ha, hectare, hectares, hm2, shang", in_context: "响, 响地, 墒, 墒地, 赏地"}
  mu: {question: area_ha, role: unit, means: 0.06666666666666667, say: "亩, 亩地, 小亩, mu, mou", in_context: 母地}
  tenths-of-a-mu: {question: area_ha, role: unit, means: 0.006666666666666667, say: 分地, in_context: 分}
  square-metres: {question: area_ha, role: unit, means: 0.0001, say: "平米, 平方米, 平方, m2, square metres, square meters"}
  acres: {question: area_ha, role: unit, means: 0.40468564224, say: "英亩, acre, acres"}
  large-mu: {question: area_ha, role: unit, means: 0.1, vague: "大亩, 大亩地"}
  other-figures:
    role: other_figure
    say: >-
      去年积温, 今年积温, 积温带, 降雨量, 降水量, no rain for, dry for, 亩产, 垧产, 单产, 产了, 打了, 能打, 保苗, 密度, 株高, 穗位, 株距, 行距, 垄距, 垄长, 垄宽, 无霜期, 降雨, 降水, 水分, 容重, 长到, 旱了, 井深,
      yielded, tall, plant height, frost free, rainfall, spacing, moisture, density
