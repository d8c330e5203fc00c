//! All that lives in Unreal. Each file beside this adds what can be done with objects or with assets.

use super::loading::AssetState;
use super::objects::{Classes, UObject};
use super::values::{Types, ValueLedger};
use crate::engine::core::Store;

#[derive(Default)]
pub struct Unreal {
    pub types: Types,
    pub values: ValueLedger,
    pub objects: Store<UObject>,
    pub assets: AssetState,
    pub(super) classes: Classes,
}
