// A craft that flies cleanly builds up charge. Each gate of light turns that into speed, and a wall spills it.
description("Fly cleanly to build up charge. Each gate of light turns it into speed, and a wall spills it.");
zones("coil", parameter("coils", 3, 1, 8, "How many gates there are in a lap."));
parameter("filling_s", 14.0, 2.0, 60.0, "The time that a full charge takes.");
parameter("boost_s", 2.0, 0.5, 6.0, "How long a full charge pushes.");
parameter("spilling_mps", 3.0, 0.0, 20.0, "A hit that is harder than this spills the charge.");
remember_for_each_car("charge", 0.0);

fn on_tick() {
    for craft in racing() {
        craft.charge = min(craft.charge + 0.1 / param.filling_s, 1.0);
        gauge(craft, "Charge", craft.charge);
    }
}

fn on_hit(craft, what, speed_mps) {
    if what == "wall" && speed_mps > param.spilling_mps {
        craft.charge = 0.0;
        tell(craft, "Charge lost");
    }
}

fn on_zone(craft, name) {
    if name == "coil" {
        boost(craft, craft.charge * param.boost_s, 16.0);
        craft.charge = 0.0;
        play(craft, "kick");
    }
}
