# The names and descriptions in this game's data. They are model-translated.

track-first-track = 第一条赛道
    .description = 海滨环道，沿着码头穿过老城。
vehicle-first-car = 第一辆赛车
    .description = 四轮驱动，容易上手。
class-club = 俱乐部
paint-red = 红色
paint-blue = 蓝色
paint-yellow = 黄色
paint-green = 绿色
paint-pink = 粉色
