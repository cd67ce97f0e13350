//! Every public item of `hairpin::project`.

fn data_folder(asked: Option<&std::path::Path>, shipped: &include_dir::Dir<'_>) -> anyhow::Result<std::path::PathBuf> {
    hairpin::project::data_folder(asked, shipped)
}

mod lineup {
    use hairpin::project::Lineup;
    fn has_fields(this: Lineup) {
        let _: Option<String> = this.track;
        let _: Option<u32> = this.laps;
        let _: usize = this.players;
        let _: [Option<String>; 4] = this.player_vehicles;
        let _: Option<f32> = this.player_skill;
        let _: Option<usize> = this.ai;
        let _: Option<String> = this.ai_vehicle;
        let _: Option<hairpin::sim::vehicle::Class> = this.ai_class;
        let _: Option<f32> = this.ai_skill;
        let _: Option<hairpin::sim::ai::AirBrakeUse> = this.air_brake;
        let _: u64 = this.seed;
    }
    fn can_be_built(this: Lineup) -> Lineup {
        Lineup { track: this.track, ..Default::default() }
    }
    fn has_traits(this: Lineup) -> impl Clone + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod project {
    use hairpin::project::Project;
    fn has_fields(this: Project) {
        let _: hairpin_engine::tuning::Store = this.store;
    }
    fn edit<T: hairpin_engine::tuning::Tunable>(
        this: &mut Project,
        label: &str,
        file: &hairpin_engine::tuning::FileId,
        change: impl FnOnce(&mut T),
    ) {
        Project::edit(this, label, file, change)
    }
    fn edit_settings(this: &mut Project, label: &str, change: impl FnOnce(&mut hairpin::sim::settings::Settings)) {
        Project::edit_settings(this, label, change)
    }
    fn free_name(this: &Project, folder: &'static str, wanted: &str) -> String {
        Project::free_name(this, folder, wanted)
    }
    fn users(this: &Project, file: &hairpin_engine::tuning::FileId) -> Vec<String> {
        Project::users(this, file)
    }
    fn rename(this: &mut Project, file: &hairpin_engine::tuning::FileId, name: &str) -> Result<(), String> {
        Project::rename(this, file, name)
    }
    fn setup(this: &Project, lineup: &hairpin::project::Lineup) -> Result<hairpin::sim::Setup, String> {
        Project::setup(this, lineup)
    }
    fn setup_or_make_do(
        this: &Project,
        lineup: &hairpin::project::Lineup,
        running: Option<&hairpin::sim::Setup>,
    ) -> Result<hairpin::sim::Setup, String> {
        Project::setup_or_make_do(this, lineup, running)
    }
    fn vehicles_of<'s>(this: &'s Project, class: hairpin::sim::vehicle::Class) -> Vec<&'s str> {
        Project::vehicles_of(this, class)
    }
    fn track_by_name_or_path(
        this: &Project,
        name: &str,
    ) -> Result<(String, std::sync::Arc<hairpin::sim::track::Track>), String> {
        Project::track_by_name_or_path(this, name)
    }
    fn open(root: &std::path::Path) -> Project {
        Project::open(root)
    }
    fn refresh(this: &mut Project) -> std::collections::BTreeSet<hairpin_engine::tuning::FileId> {
        Project::refresh(this)
    }
    fn settings<'s>(this: &'s Project) -> &'s std::sync::Arc<hairpin::sim::settings::Settings> {
        Project::settings(this)
    }
    fn modes<'s>(this: &'s Project) -> &'s hairpin::modes::ModeRules {
        Project::modes(this)
    }
    fn series<'s>(
        this: &'s Project,
        name: &str,
    ) -> Result<(&'s str, &'s hairpin::modes::championship::Series), String> {
        Project::series(this, name)
    }
    fn ids<'s>(this: &'s Project, folder: &str) -> Vec<&'s str> {
        Project::ids(this, folder)
    }
    fn vehicle<'s>(
        this: &'s Project,
        name: &str,
    ) -> Result<(&'s str, &'s std::sync::Arc<hairpin::sim::vehicle::Vehicle>), String> {
        Project::vehicle(this, name)
    }
    fn track<'s>(
        this: &'s Project,
        name: &str,
    ) -> Result<(&'s str, &'s std::sync::Arc<hairpin::sim::track::Track>), String> {
        Project::track(this, name)
    }
    fn errors(this: &Project) -> Vec<hairpin_engine::tuning::FileError> {
        Project::errors(this)
    }
    fn check(this: &Project) -> Vec<hairpin_engine::tuning::FileError> {
        Project::check(this)
    }
    fn has_traits(this: Project) -> impl Send {
        this
    }
}

fn load_track(path: &std::path::Path) -> Result<hairpin::sim::track::Track, hairpin_engine::tuning::FileError> {
    hairpin::project::load_track(path)
}

fn track_error(
    path: &std::path::Path,
    track: &hairpin::sim::track::Track,
) -> Option<hairpin_engine::tuning::FileError> {
    hairpin::project::track_error(path, track)
}

const _: &str = hairpin::project::VEHICLES;

const _: &str = hairpin::project::TRACKS;

const _: &str = hairpin::project::SERIES;

fn settings_format() -> hairpin_engine::tuning::Format {
    hairpin::project::settings_format()
}

fn vehicle_format() -> hairpin_engine::tuning::Format {
    hairpin::project::vehicle_format()
}

fn track_format() -> hairpin_engine::tuning::Format {
    hairpin::project::track_format()
}

fn formats() -> Vec<hairpin_engine::tuning::Format> {
    hairpin::project::formats()
}

fn modes_file() -> hairpin_engine::tuning::FileId {
    hairpin::project::modes_file()
}

fn series_file(id: &str) -> hairpin_engine::tuning::FileId {
    hairpin::project::series_file(id)
}

fn settings_file() -> hairpin_engine::tuning::FileId {
    hairpin::project::settings_file()
}

fn vehicle_file(id: &str) -> hairpin_engine::tuning::FileId {
    hairpin::project::vehicle_file(id)
}

fn track_file(id: &str) -> hairpin_engine::tuning::FileId {
    hairpin::project::track_file(id)
}

fn parameter_reference() -> String {
    hairpin::project::parameter_reference()
}
