//! Every public item of `hairpin_engine::audio`.

mod cue {
    use hairpin_engine::audio::Cue;
    fn can_be_matched(this: Cue) {
        match this {
            Cue::Beep { hz, seconds, gain } => {
                let _: f32 = hz;
                let _: f32 = seconds;
                let _: f32 = gain;
            }
            Cue::Thud { gain, pan } => {
                let _: f32 = gain;
                let _: f32 = pan;
            }
            _ => {}
        }
    }
    fn has_traits(this: Cue) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod mix {
    use hairpin_engine::audio::Mix;
    fn has_fields(this: Mix) {
        let _: Vec<hairpin_engine::audio::Motor> = this.motors;
        let _: f32 = this.squeal;
        let _: f32 = this.gravel;
        let _: f32 = this.splash;
        let _: f32 = this.kerb;
        let _: f32 = this.wind;
        let _: f32 = this.whoosh;
    }
    fn can_be_built(this: Mix) -> Mix {
        Mix { motors: this.motors, ..Default::default() }
    }
    fn has_traits(this: Mix) -> impl Clone + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod motor {
    use hairpin_engine::audio::Motor;
    fn has_fields(this: Motor) {
        let _: u32 = this.id;
        let _: f32 = this.hz;
        let _: f32 = this.load;
        let _: f32 = this.gain;
        let _: f32 = this.pan;
    }
    fn can_be_built(this: Motor) -> Motor {
        Motor { id: this.id, ..Default::default() }
    }
    fn has_traits(this: Motor) -> impl Clone + Copy + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod synth {
    use hairpin_engine::audio::Synth;
    fn set(this: &mut Synth, mix: &hairpin_engine::audio::Mix) {
        Synth::set(this, mix)
    }
    fn play(this: &mut Synth, cue: hairpin_engine::audio::Cue) {
        Synth::play(this, cue)
    }
    fn sample(this: &mut Synth, dt: f32) -> [f32; 2] {
        Synth::sample(this, dt)
    }
    fn has_traits(this: Synth) -> impl Default + Send + Sync {
        this
    }
}

mod speaker {
    use hairpin_engine::audio::Speaker;
    fn open() -> Speaker {
        Speaker::open()
    }
    fn set(this: &Speaker, mix: hairpin_engine::audio::Mix) {
        Speaker::set(this, mix)
    }
    fn play(this: &Speaker, cue: hairpin_engine::audio::Cue) {
        Speaker::play(this, cue)
    }
    fn has_traits(this: Speaker) -> impl Send + Sync {
        this
    }
}
