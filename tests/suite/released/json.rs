//! Every JSON key, with the type of its value.

use serde_json::Value;

use crate::sandbox::Sandbox;

const SCENE: &str = "h.png c.png --size 64x48 --look classic --camera 10,20,45,30";

/// `keys` are separated by spaces, and `/` steps into an object or a list.
#[track_caller]
fn assert_keys(report: &Value, has_type: fn(&Value) -> bool, keys: &str) {
    for key in keys.split(' ') {
        assert!(report.pointer(&format!("/{key}")).is_some_and(has_type), "{key} in {report:#}");
    }
}

#[test]
fn bench_keeps_its_keys() {
    let report =
        Sandbox::new().json(&format!("bench {SCENE} --all --views --math fixed --filter nearest"));
    assert_keys(&report, Value::is_string, "cpu simd views/0/view");
    assert_keys(&report, Value::is_u64, "threads width height frames");
    assert_keys(&report["modes"][0], Value::is_string, "math filter kernel");
    assert_keys(&report["modes"][0], Value::is_u64, "samples visited visible");
    for timed in [&report["modes"][0], &report["views"][0], &report["textbook"], &report["fill"]] {
        assert_keys(timed, Value::is_f64, "mean_ms median_ms p99_ms");
    }
}

#[test]
fn compare_keeps_its_keys() {
    let sandbox = Sandbox::new();
    let report = sandbox.json(&format!("compare {SCENE} --between filter"));
    assert_keys(&report, Value::is_string, "between a b");
    assert_keys(&report, Value::is_u64, "frames max_error");
    assert_keys(&report, Value::is_f64, "identical psnr");

    let sweep = sandbox.json(&format!("compare {SCENE} --sweep"));
    assert_keys(&sweep, Value::is_u64, "frames max_error sweep/9/fraction_bits sweep/9/max_error");
    assert_keys(&sweep, Value::is_f64, "identical sweep/9/identical sweep/9/psnr");
    assert_keys(&sweep, |psnr| psnr.is_f64() || psnr.is_null(), "psnr");
    assert_keys(&sweep, Value::is_null, "sweep/0/fraction_bits");
}

#[test]
fn info_keeps_its_keys() {
    let sandbox = Sandbox::new();
    sandbox.write("a.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n1 2\n3 4\n");
    let report = sandbox.json("info a.asc");
    assert_keys(&report, Value::is_string, "format edge");
    assert_keys(&report, Value::is_u64, "width height nodata_cells");
    assert_keys(
        &report,
        Value::is_f64,
        "min max metres_per_world_unit cell_metres/0 cell_metres/1",
    );
    assert_keys(
        &report,
        Value::is_f64,
        "world_size/0 world_size/1 world_heights/0 world_heights/1",
    );
    assert_keys(&sandbox.json("info h.png"), Value::is_null, "cell_metres metres_per_world_unit");
}
