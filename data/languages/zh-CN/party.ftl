# This file has the words of the items and the scripts. It is model-translated.

## Items

item-boost = 加速
item-shield = 护盾
item-oil = 油污
item-dart = 飞镖
item-seeker = 追踪弹
item-pulse = 脉冲

## Modes

script-elimination = 淘汰赛
    .description = 每圈淘汰最后一名，留到最后的获胜。
script-drift-attack = 漂移挑战
    .description = 在时间结束前漂移得分。漂移结束后才计分，所以别撞墙。
script-speed-traps = 测速赛
    .description = 通过每道光门时的速度计入得分，得分最高者获胜。
script-team-race = 团队赛
    .description = 红队对蓝队。每辆车身后有几辆车就得几分，总分高的队伍获胜。
script-chase = 追逐赛
    .description = 红车追捕其余车辆，被碰到即出局。坚持到时间结束。
script-checkpoints = 检查点赛
    .description = 每道光门都会增加时间，但一次比一次少。尽量多通过几道。

## What the scripts show

text-cars-left = 剩余
text-driver-is-out = { $driver } 被淘汰
text-time = 时间
text-time-is-up = 时间到
text-drift = 漂移
text-points-lost = 得分丢失
text-speed-km-h = { $speed } 公里/时
text-red = 红队
text-blue = 蓝队
text-red-wins = 红队获胜
text-blue-wins = 蓝队获胜
text-a-draw = 平局
text-driver-is-the-hunter = { $driver } 是追捕者
text-the-hunt-is-on = 追捕开始
text-driver-is-caught = { $driver } 被抓住了
text-the-hunter-wins = 追捕者获胜
text-the-runners-win = 逃跑者获胜
text-seconds-s-more = 增加 { $seconds } 秒
