//! Every public item of `hairpin_engine::ui`.

mod canvas {
    use hairpin_engine::ui::Canvas;
    fn new<'a>(ui: &'a imgui::Ui, area: hairpin_engine::ui::Rect, least: glam::Vec2) -> Canvas<'a> {
        Canvas::new(ui, area, least)
    }
    fn size<'a>(this: &Canvas<'a>) -> glam::Vec2 {
        Canvas::size(this)
    }
    fn mouse<'a>(this: &Canvas<'a>) -> glam::Vec2 {
        Canvas::mouse(this)
    }
    fn ui<'a>(this: &Canvas<'a>) -> &'a imgui::Ui {
        Canvas::ui(this)
    }
    fn text_width<'a>(this: &Canvas<'a>, height: f32, text: &str) -> f32 {
        Canvas::text_width(this, height, text)
    }
    fn text<'a>(this: &Canvas<'a>, at: glam::Vec2, height: f32, align: f32, colour: [f32; 4], text: &str) {
        Canvas::text(this, at, height, align, colour, text)
    }
    fn polygon<'a>(this: &Canvas<'a>, corners: &[glam::Vec2], colour: [f32; 4]) {
        Canvas::polygon(this, corners, colour)
    }
    fn line<'a>(this: &Canvas<'a>, points: impl IntoIterator<Item = glam::Vec2>, width: f32, colour: [f32; 4]) {
        Canvas::line(this, points, width, colour)
    }
    fn disc<'a>(this: &Canvas<'a>, centre: glam::Vec2, radius: f32, colour: [f32; 4]) {
        Canvas::disc(this, centre, radius, colour)
    }
    fn fade<'a>(this: &Canvas<'a>, origin: glam::Vec2, size: glam::Vec2, argument_3: [[f32; 4]; 2]) {
        Canvas::fade(this, origin, size, argument_3)
    }
    fn has_traits<'a>(this: Canvas<'a>) -> impl Clone + Copy {
        this
    }
}

mod rect {
    use hairpin_engine::ui::Rect;
    fn has_fields(this: Rect) {
        let _: glam::Vec2 = this.origin;
        let _: glam::Vec2 = this.size;
    }
    fn can_be_built(this: Rect) -> Rect {
        Rect { origin: this.origin, ..Default::default() }
    }
    fn window(ui: &imgui::Ui) -> Rect {
        Rect::window(ui)
    }
    fn contains(this: &Rect, point: glam::Vec2) -> bool {
        Rect::contains(this, point)
    }
    fn has_traits(this: Rect) -> impl Clone + Copy + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod dock_side {
    use hairpin_engine::ui::DockSide;
    fn can_be_matched(this: DockSide) {
        match this {
            DockSide::Left => {}
            DockSide::Right => {}
            DockSide::Bottom => {}
        }
    }
    fn has_traits(this: DockSide) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

fn dock_space(
    argument_0: &imgui::Ui,
    layout: &[(hairpin_engine::ui::DockSide, f32, &[&str])],
    reset: bool,
) -> (hairpin_engine::ui::Rect, bool) {
    hairpin_engine::ui::dock_space(argument_0, layout, reset)
}

mod graph {
    use hairpin_engine::ui::Graph;
    fn new<'a>(
        ui: &'a imgui::Ui,
        id: &str,
        size: glam::Vec2,
        argument_3: [glam::Vec2; 2],
        least_x_step: f32,
    ) -> Graph<'a> {
        Graph::new(ui, id, size, argument_3, least_x_step)
    }
    fn line<'a>(this: &Graph<'a>, values: impl IntoIterator<Item = glam::Vec2>, colour: [f32; 4], width: f32) {
        Graph::line(this, values, colour, width)
    }
    fn legend<'a>(this: &Graph<'a>, entries: &[(&str, [f32; 4])]) {
        Graph::legend(this, entries)
    }
    fn handles<'a>(
        this: &Graph<'a>,
        points: &[(glam::Vec2, [f32; 4])],
        held: &mut Option<usize>,
    ) -> Option<(usize, glam::Vec2)> {
        Graph::handles(this, points, held)
    }
}

mod inspector {
    use hairpin_engine::ui::Inspector;
    fn has_fields<'a>(this: Inspector<'a>) {
        let _: &'a imgui::Ui = this.ui;
        let _: &'a str = this.search;
        let _: &'a dyn Fn(&str) -> Vec<String> = this.ids;
    }
    fn can_be_built<'a>(this: Inspector<'a>) -> Inspector<'a> {
        Inspector { ui: this.ui, search: this.search, ids: this.ids }
    }
    fn fields<'f>(
        this: &Inspector<'_>,
        fields: impl IntoIterator<Item = &'f hairpin_engine::tuning::Field>,
        value: &mut serde_json::Value,
        saved: &serde_json::Value,
    ) -> Option<String> {
        Inspector::fields(this, fields, value, saved)
    }
}

fn choose<'a, T: AsRef<str>>(ui: &imgui::Ui, id: &str, current: &str, options: &'a [T]) -> Option<&'a str> {
    hairpin_engine::ui::choose(ui, id, current, options)
}

mod overlay {
    use hairpin_engine::ui::Overlay;
    fn new(
        gpu: &hairpin_engine::render::Gpu,
        window: Option<&winit::window::Window>,
        layout_file: Option<std::path::PathBuf>,
    ) -> Overlay {
        Overlay::new(gpu, window, layout_file)
    }
    fn handle(this: &mut Overlay, window: &winit::window::Window, event: &winit::event::WindowEvent) {
        Overlay::handle(this, window, event)
    }
    fn feed_pad(this: &mut Overlay, pad: Option<&hairpin_engine::input::Pad>) {
        Overlay::feed_pad(this, pad)
    }
    fn is_typing(this: &Overlay) -> bool {
        Overlay::is_typing(this)
    }
    fn begin<'s>(
        this: &'s mut Overlay,
        gpu: &hairpin_engine::render::Gpu,
        frame: &hairpin_engine::render::Frame,
        elapsed: std::time::Duration,
        scale: f32,
    ) -> &'s mut imgui::Ui {
        Overlay::begin(this, gpu, frame, elapsed, scale)
    }
    fn draw(this: &mut Overlay, gpu: &hairpin_engine::render::Gpu, frame: &hairpin_engine::render::Frame) {
        Overlay::draw(this, gpu, frame)
    }
    fn update_pointer(this: &Overlay, window: &winit::window::Window) {
        Overlay::update_pointer(this, window)
    }
}

fn is_gamepad_focus_at_top(ui: &imgui::Ui) -> bool {
    hairpin_engine::ui::is_gamepad_focus_at_top(ui)
}

const _: [f32; 4] = hairpin_engine::ui::ACCENT;

const _: [f32; 4] = hairpin_engine::ui::DANGER;

const _: [f32; 4] = hairpin_engine::ui::GOOD;

const _: [f32; 4] = hairpin_engine::ui::MUTED;

const _: [f32; 4] = hairpin_engine::ui::UNSAVED;
