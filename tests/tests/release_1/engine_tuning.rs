//! Every public item of `hairpin_engine::tuning`.

mod colour {
    use hairpin_engine::tuning::Colour;
    fn has_fields(this: Colour) {
        let _: [u8; 3] = this.0;
    }
    fn can_be_built(this: Colour) -> Colour {
        Colour(this.0)
    }
    fn hex(rgb: u32) -> Colour {
        Colour::hex(rgb)
    }
    fn linear(this: Colour) -> glam::Vec3 {
        Colour::linear(this)
    }
    fn mix(this: Colour, other: Colour, share: f32) -> Colour {
        Colour::mix(this, other, share)
    }
    fn has_traits(
        this: Colour,
    ) -> impl Clone
    + Copy
    + Eq
    + PartialEq
    + Send
    + Sync
    + TryFrom<String>
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug
    + std::hash::Hash {
        this
    }
}

mod curve {
    use hairpin_engine::tuning::Curve;
    fn new(points: impl Into<Vec<[f32; 2]>>) -> Curve {
        Curve::new(points)
    }
    fn points<'s>(this: &'s Curve) -> &'s [[f32; 2]] {
        Curve::points(this)
    }
    fn at(this: &Curve, x: f32) -> f32 {
        Curve::at(this, x)
    }
    fn has_traits(
        this: Curve,
    ) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug {
        this
    }
}

fn decode_text(bytes: &[u8]) -> String {
    hairpin_engine::tuning::decode_text(bytes)
}

fn read_limited(path: &std::path::Path) -> std::io::Result<Vec<u8>> {
    hairpin_engine::tuning::read_limited(path)
}

fn write_atomically(path: &std::path::Path, bytes: &[u8]) -> std::io::Result<()> {
    hairpin_engine::tuning::write_atomically(path, bytes)
}

fn check_id(id: &str) -> Result<(), String> {
    hairpin_engine::tuning::check_id(id)
}

fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    hairpin_engine::tuning::closest(name, candidates)
}

fn same_name(a: &str, b: &str) -> bool {
    hairpin_engine::tuning::same_name(a, b)
}

fn reference_table(kind: &hairpin_engine::tuning::Kind) -> String {
    hairpin_engine::tuning::reference_table(kind)
}

mod file_error {
    use hairpin_engine::tuning::FileError;
    fn has_fields(this: FileError) {
        let _: std::path::PathBuf = this.path;
        let _: Vec<hairpin_engine::tuning::Problem> = this.problems;
        let _: bool = this.is_newer;
    }
    fn can_be_built(this: FileError) -> FileError {
        FileError { path: this.path, problems: this.problems, is_newer: this.is_newer }
    }
    fn new(path: &std::path::Path, cause: impl ToString) -> FileError {
        FileError::new(path, cause)
    }
    fn with(path: &std::path::Path, problem: hairpin_engine::tuning::Problem) -> FileError {
        FileError::with(path, problem)
    }
    fn has_traits(
        this: FileError,
    ) -> impl Clone + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display {
        this
    }
}

mod format {
    use hairpin_engine::tuning::Format;
    fn has_fields(this: Format) {
        let _: &'static str = this.name;
        let _: &'static str = this.folder;
        let _: u32 = this.version;
        let _: hairpin_engine::tuning::Kind = this.kind;
    }
    fn can_be_built(this: Format) -> Format {
        Format { name: this.name, folder: this.folder, version: this.version, kind: this.kind }
    }
    fn json_schema(this: &Format) -> String {
        Format::json_schema(this)
    }
    fn load(this: &Format, path: &std::path::Path) -> Result<serde_json::Value, hairpin_engine::tuning::FileError> {
        Format::load(this, path)
    }
    fn parse(
        this: &Format,
        path: &std::path::Path,
        text: &str,
    ) -> Result<serde_json::Value, hairpin_engine::tuning::FileError> {
        Format::parse(this, path, text)
    }
    fn print(this: &Format, value: &serde_json::Value) -> String {
        Format::print(this, value)
    }
    fn patch(this: &Format, text: &str, value: &serde_json::Value) -> String {
        Format::patch(this, text, value)
    }
    fn has_traits(this: Format) -> impl Clone + Send + Sync + std::fmt::Debug {
        this
    }
}

mod problem {
    use hairpin_engine::tuning::Problem;
    fn has_fields(this: Problem) {
        let _: Option<usize> = this.line;
        let _: String = this.field;
        let _: String = this.cause;
    }
    fn can_be_built(this: Problem) -> Problem {
        Problem { line: this.line, ..Default::default() }
    }
    fn has_traits(this: Problem) -> impl Clone + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

fn parse_json(text: &str) -> Result<serde_json::Value, hairpin_engine::tuning::Problem> {
    hairpin_engine::tuning::parse_json(text)
}

mod axis {
    use hairpin_engine::tuning::Axis;
    fn has_fields(this: Axis) {
        let _: &'static str = this.label;
        let _: f32 = this.min;
        let _: f32 = this.max;
    }
    fn can_be_built(this: Axis) -> Axis {
        Axis { label: this.label, min: this.min, max: this.max }
    }
    fn has_traits(this: Axis) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod field {
    use hairpin_engine::tuning::Field;
    fn has_fields(this: Field) {
        let _: &'static str = this.key;
        let _: &'static str = this.help;
        let _: hairpin_engine::tuning::Kind = this.kind;
        let _: serde_json::Value = this.default;
    }
    fn can_be_built(this: Field) -> Field {
        Field { key: this.key, help: this.help, kind: this.kind, default: this.default }
    }
    fn unit(this: &Field) -> &'static str {
        Field::unit(this)
    }
    fn label(this: &Field) -> String {
        Field::label(this)
    }
    fn has_traits(this: Field) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod kind {
    use hairpin_engine::tuning::Kind;
    fn can_be_matched(this: Kind) {
        match this {
            Kind::Number { min, max } => {
                let _: f64 = min;
                let _: f64 = max;
            }
            Kind::Integer { min, max } => {
                let _: i64 = min;
                let _: i64 = max;
            }
            Kind::Flag => {}
            Kind::Text => {}
            Kind::Choice(part_0) => {
                let _: &'static [&'static str] = part_0;
            }
            Kind::Reference(part_0) => {
                let _: &'static str = part_0;
            }
            Kind::Colour => {}
            Kind::Curve { x, y, max_points } => {
                let _: hairpin_engine::tuning::Axis = x;
                let _: hairpin_engine::tuning::Axis = y;
                let _: usize = max_points;
            }
            Kind::List { item, min, max } => {
                let _: Box<Kind> = item;
                let _: usize = min;
                let _: usize = max;
            }
            Kind::Struct(part_0) => {
                let _: &'static [hairpin_engine::tuning::Field] = part_0;
            }
            _ => {}
        }
    }
    fn number(min: f64, max: f64) -> Kind {
        Kind::number(min, max)
    }
    fn integer(min: i64, max: i64) -> Kind {
        Kind::integer(min, max)
    }
    fn list(item: Kind, min: usize, max: usize) -> Kind {
        Kind::list(item, min, max)
    }
    fn fields(this: &Kind) -> &'static [hairpin_engine::tuning::Field] {
        Kind::fields(this)
    }
    fn leaves(this: &Kind) -> Vec<(String, &'static hairpin_engine::tuning::Field)> {
        Kind::leaves(this)
    }
    fn has_traits(this: Kind) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

fn number(value: f32) -> serde_json::Value {
    hairpin_engine::tuning::number(value)
}

mod file_id {
    use hairpin_engine::tuning::FileId;
    fn has_fields(this: FileId) {
        let _: &'static str = this.folder;
        let _: String = this.id;
    }
    fn can_be_built(this: FileId) -> FileId {
        FileId { folder: this.folder, id: this.id }
    }
    fn new(folder: &'static str, id: impl Into<String>) -> FileId {
        FileId::new(folder, id)
    }
    fn has_traits(
        this: FileId,
    ) -> impl Clone + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash
    {
        this
    }
}

mod resolution {
    use hairpin_engine::tuning::Resolution;
    fn can_be_matched(this: Resolution) {
        match this {
            Resolution::KeepMine => {}
            Resolution::TakeDisk => {}
            Resolution::Merge => {}
            _ => {}
        }
    }
    fn has_traits(this: Resolution) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod store {
    use hairpin_engine::tuning::Store;
    fn reload(this: &mut Store) {
        Store::reload(this)
    }
    fn reload_now(this: &mut Store) {
        Store::reload_now(this)
    }
    fn is_settling(this: &Store) -> bool {
        Store::is_settling(this)
    }
    fn save(this: &mut Store) -> Vec<hairpin_engine::tuning::FileError> {
        Store::save(this)
    }
    fn open(root: &std::path::Path, formats: Vec<hairpin_engine::tuning::Format>) -> Store {
        Store::open(root, formats)
    }
    fn root<'s>(this: &'s Store) -> &'s std::path::Path {
        Store::root(this)
    }
    fn path(this: &Store, file: &hairpin_engine::tuning::FileId) -> std::path::PathBuf {
        Store::path(this, file)
    }
    fn format<'s>(this: &'s Store, file: &hairpin_engine::tuning::FileId) -> &'s hairpin_engine::tuning::Format {
        Store::format(this, file)
    }
    fn get<'s>(
        this: &'s Store,
        file: &hairpin_engine::tuning::FileId,
    ) -> Option<&'s std::sync::Arc<serde_json::Value>> {
        Store::get(this, file)
    }
    fn saved<'s>(
        this: &'s Store,
        file: &hairpin_engine::tuning::FileId,
    ) -> Option<&'s std::sync::Arc<serde_json::Value>> {
        Store::saved(this, file)
    }
    fn is_unsaved(this: &Store, file: &hairpin_engine::tuning::FileId) -> bool {
        Store::is_unsaved(this, file)
    }
    fn unsaved<'s>(this: &'s Store) -> impl Iterator<Item = &'s hairpin_engine::tuning::FileId> {
        Store::unsaved(this)
    }
    fn errors<'s>(
        this: &'s Store,
    ) -> impl Iterator<Item = (&'s hairpin_engine::tuning::FileId, &'s hairpin_engine::tuning::FileError)> {
        Store::errors(this)
    }
    fn conflicts<'s>(this: &'s Store) -> impl Iterator<Item = &'s hairpin_engine::tuning::FileId> {
        Store::conflicts(this)
    }
    fn take_changed(this: &mut Store) -> std::collections::BTreeSet<hairpin_engine::tuning::FileId> {
        Store::take_changed(this)
    }
    fn check_new(this: &Store, file: &hairpin_engine::tuning::FileId) -> Result<(), String> {
        Store::check_new(this, file)
    }
    fn set(this: &mut Store, label: &str, file: &hairpin_engine::tuning::FileId, value: &serde_json::Value) {
        Store::set(this, label, file, value)
    }
    fn copy(this: &mut Store, label: &str, from: &hairpin_engine::tuning::FileId, to: &hairpin_engine::tuning::FileId) {
        Store::copy(this, label, from, to)
    }
    fn delete(this: &mut Store, label: &str, file: &hairpin_engine::tuning::FileId) {
        Store::delete(this, label, file)
    }
    fn close_step(this: &mut Store) {
        Store::close_step(this)
    }
    fn undo_label<'s>(this: &'s Store) -> Option<&'s str> {
        Store::undo_label(this)
    }
    fn redo_label<'s>(this: &'s Store) -> Option<&'s str> {
        Store::redo_label(this)
    }
    fn undo(this: &mut Store) {
        Store::undo(this)
    }
    fn redo(this: &mut Store) {
        Store::redo(this)
    }
    fn can_merge(this: &Store, file: &hairpin_engine::tuning::FileId) -> bool {
        Store::can_merge(this, file)
    }
    fn resolve(
        this: &mut Store,
        file: &hairpin_engine::tuning::FileId,
        resolution: hairpin_engine::tuning::Resolution,
    ) {
        Store::resolve(this, file, resolution)
    }
    fn snapshot(this: &Store) -> serde_json::Value {
        Store::snapshot(this)
    }
    fn recover(this: &mut Store, snapshot: &serde_json::Value) {
        Store::recover(this, snapshot)
    }
    fn has_traits(this: Store) -> impl Send + Sync {
        this
    }
}

mod watcher {
    use hairpin_engine::tuning::Watcher;
    fn new(folder: &std::path::Path) -> Watcher {
        Watcher::new(folder)
    }
    fn stirred(this: &mut Watcher) -> bool {
        Watcher::stirred(this)
    }
    fn has_traits(this: Watcher) -> impl Send + Sync {
        this
    }
}
