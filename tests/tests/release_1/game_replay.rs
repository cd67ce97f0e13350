//! Every public item of `hairpin::replay`.

mod ghost {
    use hairpin::replay::Ghost;
    fn load(path: &std::path::Path) -> Result<Ghost, hairpin_engine::tuning::FileError> {
        Ghost::load(path)
    }
    fn seconds_to(this: &Ghost, share: f32) -> Option<f32> {
        Ghost::seconds_to(this, share)
    }
    fn has_traits(
        this: Ghost,
    ) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug
    {
        this
    }
}

mod library {
    use hairpin::replay::Library;
    fn new(user_folder: &std::path::Path) -> Library {
        Library::new(user_folder)
    }
    fn folder<'s>(this: &'s Library) -> &'s std::path::Path {
        Library::folder(this)
    }
    fn list(this: &Library) -> Vec<hairpin::replay::SavedReplay> {
        Library::list(this)
    }
    fn add(
        this: &Library,
        recorder: &mut hairpin::replay::Recorder,
        track_id: &str,
    ) -> Result<std::path::PathBuf, hairpin_engine::tuning::FileError> {
        Library::add(this, recorder, track_id)
    }
    fn has_traits(this: Library) -> impl Send + Sync {
        this
    }
}

mod saved_replay {
    use hairpin::replay::SavedReplay;
    fn has_fields(this: SavedReplay) {
        let _: std::path::PathBuf = this.path;
    }
    fn has_traits(this: SavedReplay) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod playback {
    use hairpin::replay::Playback;
    fn new(replay: hairpin::replay::Replay) -> Result<Playback, hairpin_engine::tuning::FileError> {
        Playback::new(replay)
    }
    fn race<'s>(this: &'s Playback) -> &'s hairpin::sim::race::Race {
        Playback::race(this)
    }
    fn end(this: &Playback) -> u64 {
        Playback::end(this)
    }
    fn seek(this: &mut Playback, tick: u64) -> Result<(), hairpin_engine::tuning::FileError> {
        Playback::seek(this, tick)
    }
}

mod recorder {
    use hairpin::replay::Recorder;
    fn new(race: &hairpin::sim::race::Race) -> Recorder {
        Recorder::new(race)
    }
    fn tick(this: &mut Recorder, race: &hairpin::sim::race::Race, seats: &[hairpin::sim::Controls]) {
        Recorder::tick(this, race, seats)
    }
    fn save(this: &mut Recorder, path: &std::path::Path) -> Result<(), hairpin_engine::tuning::FileError> {
        Recorder::save(this, path)
    }
    fn has_traits(this: Recorder) -> impl Send + Sync {
        this
    }
}

mod replay {
    use hairpin::replay::Replay;
    fn load(path: &std::path::Path) -> Result<Replay, hairpin_engine::tuning::FileError> {
        Replay::load(path)
    }
    fn of(recorder: &mut hairpin::replay::Recorder) -> Result<Replay, hairpin_engine::tuning::FileError> {
        Replay::of(recorder)
    }
    fn ticks(this: &Replay) -> u64 {
        Replay::ticks(this)
    }
    fn track_id<'s>(this: &'s Replay) -> &'s str {
        Replay::track_id(this)
    }
    fn drivers<'s>(this: &'s Replay) -> impl Iterator<Item = &'s str> {
        Replay::drivers(this)
    }
    fn edits(this: &Replay) -> usize {
        Replay::edits(this)
    }
    fn verify(this: &Replay) -> Result<hairpin::sim::Report, hairpin_engine::tuning::FileError> {
        Replay::verify(this)
    }
    fn has_traits(this: Replay) -> impl Send + Sync {
        this
    }
}
