//! The shaders in the languages of Direct3D and Metal, which the other tests do not draw with.

use std::fs;

use hairpin_tests::checkout;
use naga::back::{PipelineConstants, hlsl, msl, pipeline_constants};
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// Translates each entry point, with every override at `value`, and returns how many there were.
fn translate(source: &str, value: f64) -> Result<usize, Box<dyn std::error::Error>> {
    let module = naga::front::wgsl::parse_str(source)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module)?;
    let constants: PipelineConstants =
        module.overrides.iter().filter_map(|(_, it)| Some((it.name.clone()?, value))).collect();
    for entry in &module.entry_points {
        let (module, info) =
            pipeline_constants::process_overrides(&module, &info, Some((entry.stage, &entry.name)), &constants)?;
        let (mut text, options, pipeline) = (String::new(), hlsl::Options::default(), hlsl::PipelineOptions::default());
        for name in hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None)?.entry_point_names {
            assert!(text.contains(&name?));
        }
        let options = msl::Options { lang_version: (2, 0), ..Default::default() };
        let (text, written) = msl::write_string(&module, &info, &options, &Default::default())?;
        for name in written.entry_point_names {
            assert!(text.contains(&name?));
        }
    }
    Ok(module.entry_points.len())
}

#[test]
fn each_translates_to_hlsl_and_msl() {
    let folder = checkout().join("shaders");
    let common = fs::read_to_string(folder.join("common.wgsl")).unwrap();
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in files.filter(|path| path.extension() == Some("wgsl".as_ref()) && !path.ends_with("common.wgsl")) {
        let source = fs::read_to_string(&path).unwrap() + &common;
        for value in [0.0, 1.0, 3.0] {
            assert!(translate(&source, value).unwrap_or_else(|error| panic!("{}: {error:?}", path.display())) > 0);
        }
    }
}
