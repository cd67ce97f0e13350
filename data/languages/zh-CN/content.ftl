# This file has the names and descriptions of the game's data. It is model-translated.

## Classes

class-club = 俱乐部
class-pro = 职业

## Tracks

track-bowl = 碗形赛场
    .description = 坐满观众的看台下是两面陡峭的柏油高墙，内场的土路弯一直爬向巨型轮胎。
track-crossover = 立交农场
    .description = 穿过农场的 8 字形赛道：钻过桥下，穿过谷仓，爬到风车旁，再从桥上返回。
track-docks = 码头
    .description = 黎明的港口，从吊车下穿过，越过高桥。仓库门开着时是条近路，堆场则留给胆大的人。
track-glacier = 冰川
    .description = 雪中的滑雪场：从缆车下爬坡，绕过巨型雪人，再穿冰而下。溜冰场是气垫船的近路。
track-headland = 海岬
    .description = 全速绕过灯塔，或穿过海蚀洞：更短、更暗，宽度刚刚够。
track-funfair = 游乐场
    .description = 日落时的海边游乐场：翻过大回环，绕过摩天轮，穿过摊位，冲上高墙。
track-skyway = 天路
    .description = 清晨风车间的山脊，有螺旋弯、需要一定速度的回环和一面高墙。
track-toybox = 玩具箱
    .description = 游戏室地板上的木制八字赛道，四周是积木和铅笔。
track-lagoon = 潟湖
    .description = 一屏就能装下的环岛短道，有土路、水坑和隧道。
track-monsoon = 季风
    .description = 雨林赛段：树下的泥泞，瀑布旁的索桥，还有穿过神庙的石板路。
track-neon = 霓虹
    .description = 雨夜的街道赛：从铁路下穿过，经过市场和高塔，再跨上立交桥。
track-paddock = 围场
    .description = 一屏就能装下的 8 字短道，适合共用画面。
track-quarry = 采石场
    .description = 沿运输道下到采石场底部再开出来：泥土、沙地、两处跳台、一处浅滩和散落的木箱。
track-ravine = 峡谷
    .description = 峡谷公路上有两次选择：飞跃河流还是绕行隧道，走高路还是低路。
track-seawall = 海堤
    .description = 适合新手的海滨赛道：沿着码头，绕过摩天轮，爬上老城，再沿悬崖返回。
track-switchback = 盘山道
    .description = 山口公路：出村后连过四个发夹弯，经过瀑布，再从铁路下方下山。

## Routes

route-warehouse = 仓库
route-the-yard = 堆场
route-the-rink = 溜冰场
route-sea-cave = 海蚀洞
route-the-leap = 飞跃
route-low-road = 低路

## Vehicles

vehicle-bruiser = 壮汉
    .description = 沉重、后驱、声浪大：直道最快，车尾爱甩。
vehicle-dragonfly = 蜻蜓
    .description = 轻巧的气垫船，入急弯很灵活，但谁都能把它挤开。
vehicle-kestrel = 红隼
    .description = 四轮驱动，性格温和，最适合入门。
vehicle-mammoth = 猛犸
    .description = 两吨重的赛用卡车：转向慢，但出弯迅猛，还能把别人推开。
vehicle-skimmer = 掠水者
    .description = 最适合入门的气垫船。早点对准方向，让它滑过去。
vehicle-stiletto = 短剑
    .description = 依靠下压力的低矮原型车：弯道越快越得心应手。
vehicle-walrus = 海象
    .description = 沉重的气垫船，过弯甩得很开，直道却是同类最快。
vehicle-wasp = 黄蜂
    .description = 轻巧的前驱两厢车，刹车晚、入弯快，但后劲不足。
vehicle-zephyr = 西风
    .description = 轻盈流线的双门跑车，扰流板巨大。靠轮胎表现平平，用空气刹车则出类拔萃。

## Series

series-club-cup = 俱乐部杯
    .description = 驾驶俱乐部赛车的四场短赛，从海岸到采石场。
series-hover-cup = 气垫杯
    .description = 五场气垫赛，掠过水面、沙地和冰面。
series-pro-tour = 职业巡回赛
    .description = 六条赛道，最快的赛车。
series-first-cup = 新手杯
    .description = 三条又短又宽的赛道。
series-country-cup = 乡野杯
    .description = 农场、荒原与群山。
series-party-cup = 派对杯
    .description = 有道具，每轮规则都不同。
series-stunt-cup = 特技杯
    .description = 驾驶最快的赛车挑战回环、飞跃与墙面。
series-turnabout-cup = 反向杯
    .description = 五条熟悉的赛道，反向行驶。
series-storm-cup = 风暴杯
    .description = 气垫船的极限较量，带道具。
series-grand-final = 总决赛
    .description = 最长的锦标赛，最难的赛道。
tier-first-laps = 初上赛道
    .description = 赛道宽阔，对手不多。先学刹车，再学空气刹车。
tier-open-country = 开阔原野
    .description = 发卡弯、松软路面、岔路以及反向赛道。
tier-other-rules = 别样规则
    .description = 先是道具，然后每场赛事一种新模式。
tier-on-air = 御风而行
    .description = 气垫船要提前转向，水、沙和冰几乎不会让它减速。
tier-pro = 职业
    .description = 最快的赛车，挑战回环与飞跃。
tier-masters = 大师
    .description = 满员的长距离比赛，毫不留情。
paint-red = 红色
paint-blue = 蓝色
paint-yellow = 黄色
paint-green = 绿色
paint-pink = 粉色
paint-orange = 橙色
paint-violet = 紫色
paint-lagoon = 湖绿
paint-midnight = 午夜蓝
paint-lime = 青柠
paint-pearl = 珍珠白
paint-silver = 银色
paint-gold = 金色

## Lessons

lesson-1-brake-and-turn = 刹车与转弯
    .description = 车身还直时刹车，松开，再转弯。先不用空气刹车。
lesson-2-air-brake = 空气刹车
    .description = 按住空气刹车并转向，车会甩进弯里，转得更紧。出弯时松开。
lesson-3-kick = 冲刺
    .description = 过弯时按住空气刹车，直到扰流板变成金色，粉色更好，松开就能获得推力。碰墙会失去蓄力。
lesson-4-loose-ground = 松软路面
    .description = 土路抓地力小，要早点刹车。空气刹车的效果和在柏油路上一样，所以要多用。
lesson-5-slipstream = 尾流
    .description = 紧跟前车，直到气流掠过，再抽头超越。
lesson-6-whole-lap = 完整一圈
    .description = 把学到的都用上：刹车、甩尾、冲刺，别碰墙。
lesson-7-drift = 漂移
    .description = 这辆车用手刹起漂。继续向弯内转向，并踩住油门。
lesson-8-hovercraft = 气垫船
    .description = 它没有轮胎，所以要提前把船头指向弯道，并按住空气刹车。
lesson-9-items = 道具
    .description = 穿过道具箱获得道具，用掉它才能拿下一个。

## Cheats

cheat-endless-kick = 无尽冲刺
    .description = 冲刺会一直持续到你刹车。
cheat-ice-everywhere = 处处结冰
    .description = 路面全冻住了，气垫船却几乎不受影响。
cheat-low-gravity = 低重力
    .description = 每个坡顶都是跳台。
cheat-mirror = 镜像
    .description = 左变右，右变左。
cheat-tiny-cars = 迷你赛车
    .description = 所有车都只有三分之二大小。
cheat-wrecking-ball = 破坏球
    .description = 你重了五吨，但只在撞到别人时才算。
