//! Every public item of `hairpin_engine::clock`.

const _: u32 = hairpin_engine::clock::TICK_RATE;

const _: f32 = hairpin_engine::clock::TICK;

mod step_clock {
    use hairpin_engine::clock::StepClock;
    fn advance(this: &mut StepClock, frame: std::time::Duration, speed: f32) -> u32 {
        StepClock::advance(this, frame, speed)
    }
    fn blend(this: &StepClock) -> f32 {
        StepClock::blend(this)
    }
    fn has_traits(this: StepClock) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
        this
    }
}
