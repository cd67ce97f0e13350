# All that the menus and the display say, in the Fluent format.

## The language itself

language-name = English
list = { $first }, { $second }
just = { $text }
place = { $place }{ place-suffix }
place-suffix =
    { NUMBER($place, type: "ordinal") ->
        [one] st
        [two] nd
        [few] rd
       *[other] th
    }
out-of = { $count } of { $all }
seconds-out-of = { $seconds } of { $all } s
laps =
    { $count ->
        [one] { $count } lap
       *[other] { $count } laps
    }
rivals =
    { $count ->
        [one] { $count } rival
       *[other] { $count } rivals
    }
medals =
    { $count ->
        [one] { $count } medal
       *[other] { $count } medals
    }
titles =
    { $count ->
        [one] { $count } title
       *[other] { $count } titles
    }
on = on
off = off
yes = yes
not-yet = not yet
player-number = Player { $number }
driver-lead-car = Lead craft
reversed-track = { $track } reversed
route-number = route { $number }
division = { $class } { $kind }
kind-hovercraft = Craft
medal-gold = Gold
medal-platinum = Platinum
medal-silver = Silver
medal-bronze = Bronze

## Keys and buttons. Any other is shown as it is printed.

key-enter = Enter
key-space = Space
key-enter-or-space = Enter or Space
key-shift = Shift
key-right-shift = Right Shift
key-backspace = Backspace
key-delete = Delete
key-done = Done
key-left = Left
key-right = Right
key-up = Up
key-down = Down
key-left-right = Left, right
key-up-down = Up, down
key-stick = Stick
key-left-stick = Left stick
key-right-stick = Right stick
key-triggers = Triggers
key-arrows-or-drag = Arrows or drag
key-none = none
d-pad = d-pad { $way }
device = Device
device-keyboard = keyboard
device-left-keys = left keys
device-right-keys = right keys

## Controls

action-steer = Steer
action-steer-left = Steer left
action-steer-right = Steer right
action-throttle = Throttle
action-brake = Brake
action-air-brake = Air brake
action-handbrake = Handbrake
action-item = Item
action-reset = Reset
action-look-back = Look back
action-camera = Camera
action-next-car = Next craft
action-pause = Pause
action-rewind = Rewind
action-flag-as-good = Flag as good
action-flag-as-bad = Flag as bad
action-tune = Tune
heading-controls = CONTROLS
controls = Controls
usual-controls = Back to the usual controls
buttons = Keys and buttons
left-hand-only = Left hand only
right-hand-only = Right hand only
one-hand-help = Puts all that a race needs under one hand, and turns on the automatic throttle.
bind-key = Press a key for { $action }. Esc cancels
bind-button = For { $action }, press a button, or move an axis all the way. Esc or Start cancels
bind-let-go = Now let it go
pad-lost = { $pad } was disconnected. It takes its seat back when it returns.

## Hints at the foot of a page

hint-choose = Choose
hint-back = Back
hint-change = Change
hint-race-settings = Race settings
hint-profile = Profile
hint-skip = Skip
hint-type = Type
hint-take = Take it
hint-circle = Circle
hint-aim = Aim
hint-zoom = Zoom
hint-shared-view = View: shared, from above
hint-split-view = View: split screen
hint-side-by-side = View: side by side
cancel = Cancel
sure = Sure? Choose it again

## The title

play = Play
career = Career
trophies = Trophies
cheats-on = cheats on
replays = Replays
options = Options
zip-races = Send your races
races-zipped =
    { $count ->
        [one] { $count } race is in { $path }. Send that file to the game's makers.
       *[other] { $count } races are in { $path }. Send that file to the game's makers.
    }
workbench = Workbench
    .help = Tune craft and build tracks while you drive. F1 opens it too.
quit = Quit
heading-quit = QUIT THE GAME?
school-offer = New here? Try the driving school
heading-credits = CREDITS
credits = Credits
made-with = Made with { $engine }

## Modes

heading-play = PLAY
won = { $count } won
mode-quick-race = Quick race
    .help = Any track, up to 20 craft, and up to eight players on one screen.
mode-time-trial = Time trial
    .help = Alone, against the ghost of your best lap.
mode-championship = Championship
    .help = A series of tracks, for points. A good result can unlock faster craft.
mode-arcade = Arcade
    .help = Race after race, until you have lost too many. Wrenches buy upgrades. Mind the tornado.
mode-party = Party
    .help = Races with other rules, for one player or several.
heading-party = PARTY
mode-endless = Endless
    .help = The road is made as you drive, and gets as hard as you are good. Beat the clock for as far as you can.
mode-lesson = Driving school
    .help = Short lessons, each with medals to win.
lan = LAN
    .help = Race the others on your network.

## Choosing a race

heading-track = TRACK
track = Track
random-track = Random track
car = Craft
mode = Mode
direction = Direction
forward = Forward
reverse = Reverse
one-way-track = This track goes only one way, so it is raced forward.
lap-count = Laps
rival-count = Rivals
the-items = items
items = Items
length = Length
stage-length = Stage, in one run
trial-record = Time trial record
record-in = { $time }  in the { $vehicle }
record-in-with-help = { $time }  in the { $vehicle }, with help
none-yet = none yet
none-since-change = none since the track changed
difficulty = Difficulty
difficulty-none = Standard
    .help = The rivals drive just as the game's makers set them.
difficulty-easy = Easy
    .help = The rivals brake early, lift and run wide. For a first race.
difficulty-medium = Medium
    .help = The rivals are steady, but leave the door open.
difficulty-hard = Hard
    .help = You will need the air brake, and few mistakes.
difficulty-expert = Expert
    .help = The rivals get all that there is from their craft.
difficulty-matched = Matched
    .help = The rivals race at your pace. Drive better than usual, and you finish higher.

## The garage

join-on-pad = Join on a free pad
join-on-keys = Join on the keyboard
join-by-sharing-keys = Share the keyboard
paint = Paint
own-paint = the craft's own
ready = Ready
card-locked = LOCKED
card-ready = READY
card-ask-ready = READY?
card-race = RACE
card-pad = PAD { $number }
card-keys = KEYS
card-left-keys = WASD
card-right-keys = ARROWS
card-top-speed = TOP SPEED
card-sprint = 0 TO { $speed }
card-braking = BRAKING
card-turning = TURNING
card-weight = WEIGHT
unlock-by-series = To unlock it, end { $series } { $place } or better.
unlock-by-wins =
    { $count ->
        [one] { $count } win unlocks it.
       *[other] { $count } wins unlock it.
    }
unlock-by-medals =
    { $count ->
        [one] { $count } medal unlocks it.
       *[other] { $count } medals unlock it.
    }
unlock-by-stars =
    { $count ->
        [one] { $count } star in the career unlocks it.
       *[other] { $count } stars in the career unlock it.
    }

## Championships

heading-championship = CHAMPIONSHIP
locked = locked
round-number = round { $round }
best-place = best { $place }
start-over = Start it over
next = Next
always-on = Always on { $difficulty }.
series-unlocks = End it { $place } or better to unlock the { $class } class.
series-round = { $series }, round { $round } of { $rounds }
heading-after-round = AFTER ROUND { $round } OF { $rounds }
heading-champion = CHAMPION
heading-final-place = YOU END IT { $place }
class-unlocked = The { $class } class is now yours to drive.
standings = Standings
next-round = Next round

## Arcade

heading-arcade = ARCADE
heading-run-over = RUN OVER
arcade-outlook = Arcade, race { $race }, { $losses } of { $most } lost
wrenches = Wrenches
wins = Wins
wins-and-best = { $wins }   (best run { $best })
losses = Losses
ai-power = AI power
ai-upgrades = AI upgrades
upgrades = Upgrades
upgrade-speed = Speed
upgrade-acceleration = Acceleration
upgrade-grip = Grip
upgrade-toughness = Toughness
effect-speed = { $amount }% more top speed
effect-acceleration = { $amount }% more torque
effect-grip = { $amount }% more grip
effect-toughness = { $amount } kg more when craft collide
upgrade-level = Level { $level } of { $levels }. Each gives { $effect }.
full = full
price =
    { $count ->
        [one] { $count } wrench
       *[other] { $count } wrenches
    }
everyone-gets-upgrades = Every player's craft gets what you buy.
new-run = New run
race-number = Race { $number }
arcade-goal =
    { $place ->
        [one] Finish first to win. Drive through wrenches to pick them up.
       *[other] Finish in the first { $place } to win. Drive through wrenches to pick them up.
    }
give-up-run = Give up, and start anew
verdict-win = A WIN
verdict-loss = A LOSS
heading-leave = LEAVE THIS RACE?
leaving-is-a-loss = Leaving this race counts as a loss.
leaving-costs-a-life = Leaving counts as one of the run's losses.
stay = Stay
leave-and-lose = Leave, and take the loss
give-up-race = Give up this race

## The driving school

heading-school = DRIVING SCHOOL
heading-not-yet = NOT YET
passed = passed
your-time = Your time
your-void-time = Your time, which is not kept
your-best = Your best
lesson-tips = The Reset button starts a lesson again. Wall steering, under Options, keeps you off the walls.
try-again = Try again
next-lesson = Next lesson
all-lessons = All lessons
skill-air-brake = air brake
skill-kicks = kicks
skill-slipstream = slipstream
skill-drift = drift
skill-items = items
advice-no-air-brake = This lesson is without the air brake: slow down with the brake, and then turn.
advice-need-air-brake = You turned on the air brake for { $progress }: hold it down all the way round each corner.
advice-need-kicks = You fired { $progress } kicks: hold the air brake until the flaps turn gold, and then let go.
advice-need-slipstream = You were in the slipstream for { $progress }: stay right behind the craft ahead until the air streaks past.
advice-need-drift = You drifted for { $progress }: pull the handbrake as you turn in, and then keep steering and stay on the throttle.
advice-need-items = You used { $progress } items: drive through the boxes, and use each item before the next box.
advice-steer-yourself = The help did the driving: steer through the corners yourself, and it will only keep you off the walls.
prompt-brake = Brake now
prompt-air-brake = Hold, and turn
prompt-drift = Drift now
prompt-kick = Let go for the kick
prompt-let-go = Let go
prompt-item = Use your item
advice-keep-charge = A wall took your charge: go in a little slower, and keep clear of it until you let go.
advice-brake-earlier = You came to the wall { $speed } too fast: brake earlier, while the craft is still straight.
advice-turn-earlier = Your speed was fine where you hit the wall: look further ahead, and steer sooner and more gently.
advice-stay-on = You were off the road for { $seconds } s, where it is slow: go into the corners a little more gently.
advice-close-flaps = The air brake dragged for { $seconds } s while you went straight: let go as the corner opens.
advice-use-air-brake = You hardly used the air brake: hold it in the tight corners, and you can take them much faster.
advice-more-speed = One corner can be taken { $speed } faster than you took it: brake less, and trust the craft.
advice-more-throttle = You were flat out for { $share }% of the time, and { $possible }% is possible: press the throttle sooner.
advice-whole-road = Your corner speeds are right: now use the whole road, from the outside to the inside and out again.
advice-no-time = The AI could not finish this lesson, so there is no time to beat.
advice-well-done = That was clean and fast, with nothing left to mend.

## The display

hud-go = GO!
hud-lap = LAP
hud-stage = STAGE
hud-time = TIME
hud-last = LAST
hud-best = BEST
hud-friend = FRIEND
hud-best-lap = BEST LAP
hud-final-lap = FINAL LAP
hud-finish = FINISH
hud-home = HOME
hud-off-course = OFF COURSE
hud-wrong-way = WRONG WAY
hud-no-shortcuts = NO SHORTCUTS
hud-back-on-track = BACK ON TRACK
hud-route-shut = { $route }: SHUT
hud-route-only = { $route }: THE ONLY WAY
hud-reverse-gear = R
hud-air-brake = AIR BRAKE
hud-kick-ready = KICK READY
hud-big-kick = BIG KICK
hud-kick = KICK
hud-slipstream = SLIPSTREAM
hud-drift = DRIFT { $degrees }°
hud-power = POWER { $percent }%
hud-rewind = «  REWIND
hud-round = ROUND { $round } OF { $rounds }
hud-incoming = INCOMING
hud-parry = AIR BRAKE NOW
hud-blocked = BLOCKED
hud-wrenches = WRENCHES
hud-ai-power = AI POWER
hud-losses = LOSSES
hud-road = ROAD
hud-time-up = TIME UP
hud-new-record = NEW RECORD
hud-record-in = in { $vehicle }
hud-run-up = RUN-UP: THE LAP STARTS AT THE LINE
hud-void-lap = CHANGED, REWOUND OR CHEATED: NO RECORD
flags-hint = Flag a moment:  { $good } good,  { $bad } bad
flagged-good = Flagged as good.
flagged-bad = Flagged as bad.
graphics-lost = The graphics device was lost, and has been opened again.

## The pause and the results

heading-paused = PAUSED
heading-results = RESULTS
resume = Resume
restart = Restart
photo = Photo
watch-replay = Watch the replay
save-replay = Save the replay
main-menu = Main menu
continue = Continue
race-again = Race again
next-track = Next track
another-car = Another craft
save-ghost = Save the ghost
ghost-saved = Send { $path } to a friend, who can drop it on the game and race it.
friends-lap = Your friend's lap
saved-as = Saved { $path }
column-driver = PILOT
column-car = CRAFT
column-best-lap = BEST LAP
column-time = TIME
column-score = SCORE
column-last-race = LAST RACE
column-points = POINTS
out = out
racing = racing
distance = Distance
time = Time
sector = S{ $number }
record = Record
other-tuning = Other tuning
lap-number = Lap { $number }
not-counted = not counted
a-record = a record
record-had-help = The record was set with help
help-line = line
help-steering = steering
help-throttle = throttle
help-slowed = slower game

## The career

heading-career = CAREER
event-race = Race
event-duel = Duel with { $rival }
stars =
    { $count ->
        [one] { $count } star
       *[other] { $count } stars
    }
stars-to-go =
    { $count ->
        [one] { $count } star to go
       *[other] { $count } stars to go
    }
tier-needs =
    { $count ->
        [one] Win { $count } more star to open these events.
       *[other] Win { $count } more stars to open these events.
    }
next-event = Next event
new-vehicle = New vehicle
new-tier = Now open
new-paint = New paint
new-cheat = New cheat
heading-trophies = TROPHIES
totals = Totals
career-stars = Stars
career-races = Races
career-medals = Medals
medal-counts = { $gold } gold, { $silver } silver, { $bronze } bronze
career-lessons = Lessons passed
career-trials = Tracks with a time trial medal
career-titles = Championship titles
career-classes = Classes unlocked
career-cheats = Cheats
still-to-win = Still to win: { $needs }.
cheat-rule = A quick race or a time trial with a cheat sets no record and earns nothing.
cheat-is-on = A cheat is on, so this race sets no record and earns nothing.
cheat-unlocked = Cheat unlocked: { $cheat }. It is under Trophies, on the title.

## Replays

heading-replays = REPLAYS
heading-replay = REPLAY
about-replays = Your last 100 races are kept without asking. Keep one, and it stays for good. They are in { $folder }
open-file = Open a file…
recent-race = A recent race
saved-race = Saved
choosing-will = Choosing it will
verb-watch = Watch
verb-keep = Keep
verb-delete = Delete
delete-name = Delete { $name }
viewer-play = Play
viewer-pause = Pause
viewer-again = Again
viewer-director = Director
viewer-seek = Seek
mark-hit-a-wall = hit a wall
mark-left-the-road = left the road
mark-was-put-back = was put back
mark-braked = braked
mark-used-the-air-brake = used the air brake
mark-flagged-good = flagged good
mark-flagged-bad = flagged bad

## Options

heading-options = OPTIONS
options-help = Driving help
help-of-profile = The first three are those of the profile { $name }.
options-camera = Camera
options-picture = Picture
options-sound = Sound
options-text = Text
options-designing = Designing
heading-profiles = PROFILES
profiles = Profiles
    .help = Each player at this screen can have a name, a paint, buttons and help of their own. Choose yours in the hangar.
new-profile = New profile
delete-profile = Delete this profile
language = Language
language-of-system = as the system
choice-auto = auto
choice-low = low
choice-medium = medium
choice-high = high
option-guide-line = Guide line
    .help = A line on the road: arrows to go, bars to brake, and rails for the air brake.
option-wall-steering = Wall steering
    .help = The steering turns away from a wall that you are about to hit. It does not brake for you.
option-automatic-throttle = Automatic throttle
    .help = Full throttle whenever you are not braking.
option-rewind = Rewind
    .help = Hold d-pad down or Backspace to go back, in a quick race or a time trial. That lap sets no record.
option-game-speed = Game speed
    .help = Slows the whole race down, so that you have more time. A lap record notes it as help.
option-text-size = Text size
    .help = The size of the smallest text. Larger text grows less.
option-camera-distance = Distance
    .help = How far behind your craft the camera is.
option-field-of-view = Field of view
    .help = How much you see to each side.
option-blur = Blur
    .help = The picture's edges blur at speed.
option-side-by-side = Side by side
    .help = Two players' pictures stand side by side, and not one above the other.
option-shared-view = Shared view
    .help = Two or more players share one picture from above, in place of a split screen.
option-quality = Detail
    .help = More detail looks better, and less runs more smoothly. Auto finds what suits this computer.
option-render-scale = Sharpness
    .help = Lower is softer, and runs more smoothly. Text stays sharp.
option-full-screen = Full screen
    .help = Fills the screen.
option-workbench-scale = Workbench scale
    .help = The size of the workbench's panels.
option-units = Units
    .help = How speed is shown.
option-volume = Volume
    .help = Everything's loudness.
option-engine-volume = Engine volume
    .help = The engines' loudness.
option-effects-volume = Effects volume
    .help = The loudness of tyres, wind, crashes and menus.
option-music-volume = Music volume
    .help = The music's loudness.
option-ceremonies = Tour and podium
    .help = A tour of the track before a race, and the podium after it.
option-speed-lines = Speed lines
    .help = How strongly streaks show at speed.
option-level-horizon = Level horizon
    .help = Keeps the picture upright on walls and in corkscrews.
option-shake = Shake
    .help = How much a hit shakes the camera, and a kick widens its view.
option-rumble = Rumble
    .help = How hard the pad shakes.
option-stick-dead-zone = Stick dead zone
    .help = Stick travel that does nothing.
option-trigger-dead-zone = Trigger dead zone
    .help = Trigger travel that does nothing.
option-steering-dead-zone = Steering dead zone
    .help = Steering travel that does nothing.
option-pedal-dead-zone = Pedal dead zone
    .help = Pedal or trigger travel that does nothing.
option-steering-response = Steering response
    .help = Above 100%, the steering is gentler near its middle.
option-key-steering-s = Time to steer by key
    .help = Time that a key takes to steer all the way, so that a tap is a small correction.
option-key-return-scale = Straightening by key
    .help = How much faster than that the steering comes back when the key is let go.

## Games on a network

heading-lan = LAN
find-game = Find a game
    .help = Lists the games on this network. You need none of the host's files.
host-game = Host a game
    .help = Up to 16 people race your tracks and craft. It uses UDP port { $port }.
type-address = Type an address
    .help = For a game that is not listed, such as one behind a port forward.
your-name = Name
    .help = Anyone on the network can see it when you host.
password = Password
    .help = A game that you host gets a short join code, unless you set a password here.
a-join-code = a join code
your-own = your own
heading-name = YOUR NAME
heading-address = ADDRESS
heading-password = PASSWORD
heading-code = JOIN CODE
code-is-on-screen = It is on the host's screen.
heading-games = GAMES
looking-for-games = Looking for games. If one does not show, go back and type its address.
cannot-look = Cannot look for games: { $cause }
open = open
address = Address
heading-joining = JOINING
calling = Calling { $address }
heading-lobby = LOBBY
heading-players = PLAYERS
heading-race-goes-on = THE RACE GOES ON
players = Players
column-short-points = PTS
column-ping = PING
presence-choosing = choosing
presence-ready = ready
presence-racing = racing
presence-watching = watching
presence-away = away
start = Start
class-limit = Class
any-class = any
start-afresh = Start it afresh
next-race = Next race
next-race-is = Next: { $race }
others-racing = others are racing
not-ready = { $count } not ready
lock-game = Lock the game
open-game = Open it to anyone
join-code = Join code  { $code }
needs-your-password = Guests need your password
open-to-anyone = Open to anyone
wrong-tries =
    { $count ->
        [one] ({ $count } wrong try)
       *[other] ({ $count } wrong tries)
    }
how-to-join = Guests find this game in their list, or type { $address }
remove-player = Remove a player
remove-name = Remove { $name }
back-to-lobby = Back to the lobby
watch-others = Watch the others
end-game = End the game
leave-game = Leave the game
ai-has-your-car = The AI has your craft while this menu is open.
lan-loading = Waiting for the others to load
lan-watching = You are watching, and race next time
lan-joined = { $name } has joined.
lan-is-back = { $name } is back.
lan-left = { $name } has left.
lan-left-race = { $name } has left. The AI has their craft.
lan-was-removed = { $name } was removed.
lan-flagged-good = { $name } flagged a good moment.
lan-flagged-bad = { $name } flagged a bad moment.
lan-guessed-code = Someone at { $address } gave a wrong join code.
lan-guessed-password = Someone at { $address } gave a wrong password.
lan-not-announced = The game is not announced, so guests must type its address: { $cause }
lan-model-not-sent = Guests will not see the model { $model }. It { $cause }.
lan-port-taken = Cannot host on { $address }: another program has that port
lan-cannot-host = Cannot host on { $address }: { $cause }
lan-nobody = There is nobody to race.
lan-solo = { $mode } is for one player, so it cannot be hosted.
lan-bad-address = { $address } is not an address. Write it as 192.168.1.20:{ $port }, or use the computer's name.
lan-unreachable = The host at { $address } is unreachable. Check the address, and that its firewall lets that UDP port in.
lan-other-version = The host has a different version: { $theirs }, and this is { $ours }.
lan-other-game = The host is playing a different game.
lan-wrong-code = The join code is wrong.
lan-wrong-password = The password is wrong.
lan-needs-code = This game needs a join code. Ask its host for it.
lan-needs-password = This game needs a password. Ask its host for it.
lan-is-open = This game is open to anyone, so it may not be the one that you mean. Leave the password out to join it.
lan-too-many-guesses = The host has had too many wrong guesses, and is slowing them. Try again in a minute.
lan-full = The game is full.
lan-removed = The host has removed you from the game.
lan-closed = The host has ended the game.
lan-lost = The connection to the host was lost.
lan-unusable = The host sent something that cannot be used: { $cause }
