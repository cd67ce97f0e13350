// Every car has its team's points for its score, so the winning team takes the first places.
description("Red against blue. Each car earns a point for every car behind it, and the team with the most wins.");
parameter("players_together", true, "Puts all the players in the red team. Otherwise they are dealt out as the rest are.");
remember("points", [0, 0]);

fn on_grid() {
    let all = cars();
    let red_room = (all.len() + 1) / 2;
    if param.players_together {
        for car in players() {
            car.team = 1;
            red_room -= 1;
        }
    }
    // Down the grid it goes blue, red, red, blue, so that neither team starts ahead.
    let rest = all.filter(|car| car.team == 0);
    for (car, index) in rest {
        let is_red = red_room > 0 && (index % 4 == 1 || index % 4 == 2 || red_room >= rest.len() - index);
        car.team = if is_red { 1 } else { 2 };
        if is_red {
            red_room -= 1;
        }
    }
    count_points();
}

fn on_tick() {
    // Twice a second is often enough for the display.
    if (race.time_s * 10).round() % 5 == 0 {
        count_points();
    }
}

fn count_points() {
    let all = cars();
    let points = [0, 0];
    for car in all.filter(|car| car.team > 0) {
        points[car.team - 1] += all.len() - car.position;
    }
    memory.points = points;
    show("Red", points[0]);
    show("Blue", points[1]);
}

// The race is settled when the players are home, with the rest where they are.
fn on_finish(car) {
    if racing().some(|car| car.is_player) || (players().is_empty() && !racing().is_empty()) {
        return;
    }
    count_points();
    let red = memory.points[0];
    let blue = memory.points[1];
    for car in cars().filter(|car| car.team > 0) {
        car.score = memory.points[car.team - 1];
    }
    rank_by_score(true);
    if red > blue { end_race("Red wins") } else if blue > red { end_race("Blue wins") } else { end_race("A draw") }
}
