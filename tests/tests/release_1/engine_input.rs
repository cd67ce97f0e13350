//! Every public item of `hairpin_engine::input`.

mod keyboard {
    use hairpin_engine::input::Keyboard;
    fn handle(this: &mut Keyboard, event: &winit::event::WindowEvent) {
        Keyboard::handle(this, event)
    }
    fn is_down(this: &Keyboard, key: hairpin_engine::input::KeyCode) -> bool {
        Keyboard::is_down(this, key)
    }
    fn down(this: &Keyboard) -> impl Iterator<Item = hairpin_engine::input::KeyCode> {
        Keyboard::down(this)
    }
    fn was_pressed(this: &Keyboard, key: hairpin_engine::input::KeyCode) -> bool {
        Keyboard::was_pressed(this, key)
    }
    fn pressed<'s>(this: &'s Keyboard) -> &'s [hairpin_engine::input::KeyCode] {
        Keyboard::pressed(this)
    }
    fn end_frame(this: &mut Keyboard) {
        Keyboard::end_frame(this)
    }
    fn has_traits(this: Keyboard) -> impl Default + Send + Sync {
        this
    }
}

mod pad_button {
    use hairpin_engine::input::PadButton;
    fn can_be_matched(this: PadButton) {
        match this {
            PadButton::A => {}
            PadButton::B => {}
            PadButton::X => {}
            PadButton::Y => {}
            PadButton::Lb => {}
            PadButton::Rb => {}
            PadButton::Lt => {}
            PadButton::Rt => {}
            PadButton::Back => {}
            PadButton::Start => {}
            PadButton::Ls => {}
            PadButton::Rs => {}
            PadButton::Up => {}
            PadButton::Down => {}
            PadButton::Left => {}
            PadButton::Right => {}
        }
    }
    const _: &[PadButton] = PadButton::ALL;
    const _: &[&str] = PadButton::WORDS;
    fn word(this: PadButton) -> &'static str {
        PadButton::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        PadButton::kind()
    }
    fn has_traits(
        this: PadButton,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug
    + std::hash::Hash
    + std::str::FromStr {
        this
    }
}

mod pad {
    use hairpin_engine::input::Pad;
    fn has_fields(this: Pad) {
        let _: String = this.name;
        let _: bool = this.is_connected;
        let _: glam::Vec2 = this.left_stick;
        let _: glam::Vec2 = this.right_stick;
    }
    fn value(this: &Pad, button: hairpin_engine::input::PadButton) -> f32 {
        Pad::value(this, button)
    }
    fn is_down(this: &Pad, button: hairpin_engine::input::PadButton) -> bool {
        Pad::is_down(this, button)
    }
    fn was_pressed(this: &Pad, button: hairpin_engine::input::PadButton) -> bool {
        Pad::was_pressed(this, button)
    }
    fn has_traits(this: Pad) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
        this
    }
}

mod pads {
    use hairpin_engine::input::Pads;
    fn poll(this: &mut Pads) {
        Pads::poll(this)
    }
    fn all<'s>(this: &'s Pads) -> &'s [hairpin_engine::input::Pad] {
        Pads::all(this)
    }
    fn rumble(this: &mut Pads, pad: usize, strength: f32) {
        Pads::rumble(this, pad, strength)
    }
    fn has_traits(this: Pads) -> impl Default + Send {
        this
    }
}
