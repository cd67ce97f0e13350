# The names and descriptions in this game's data. They are model-translated.

track-first-track = 第一条赛道
    .description = 海滨环道，沿着码头穿过老城。
vehicle-first-car = 第一辆赛车
    .description = 四轮驱动，容易上手。
class-club = 俱乐部
