//! What has been released, and must keep working. Add to these tests; take nothing out.

mod api;
mod files;
mod flags;
mod json;
