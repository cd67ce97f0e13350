//! Every public item of `hairpin::trackgen`.

fn generate(seed: u64, difficulty: f32) -> hairpin::sim::track::Layout {
    hairpin::trackgen::generate(seed, difficulty)
}

mod import_options {
    use hairpin::trackgen::ImportOptions;
    fn has_fields(this: ImportOptions) {
        let _: f32 = this.scale;
        let _: Option<f32> = this.width;
    }
    fn can_be_built(this: ImportOptions) -> ImportOptions {
        ImportOptions { scale: this.scale, width: this.width }
    }
    fn has_traits(this: ImportOptions) -> impl Clone + Copy + Send + Sync + std::fmt::Debug {
        this
    }
}

fn import(
    path: &std::path::Path,
    options: hairpin::trackgen::ImportOptions,
) -> Result<hairpin::sim::track::Layout, hairpin_engine::tuning::FileError> {
    hairpin::trackgen::import(path, options)
}
