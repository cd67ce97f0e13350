//! Every public item of `hairpin_engine::assets`.

mod model {
    use hairpin_engine::assets::Model;
    fn has_fields(this: Model) {
        let _: Vec<hairpin_engine::assets::Part> = this.parts;
    }
    fn can_be_built(this: Model) -> Model {
        Model { parts: this.parts }
    }
    fn load(path: &std::path::Path) -> Result<Model, hairpin_engine::tuning::FileError> {
        Model::load(path)
    }
    fn files(path: &std::path::Path) -> Vec<std::path::PathBuf> {
        Model::files(path)
    }
    fn has_traits(this: Model) -> impl Send + Sync {
        this
    }
}

mod part {
    use hairpin_engine::assets::Part;
    fn has_fields(this: Part) {
        let _: Vec<String> = this.nodes;
        let _: hairpin_engine::render::Mesh = this.mesh;
    }
    fn can_be_built(this: Part) -> Part {
        Part { nodes: this.nodes, mesh: this.mesh }
    }
    fn has_traits(this: Part) -> impl Send + Sync {
        this
    }
}
