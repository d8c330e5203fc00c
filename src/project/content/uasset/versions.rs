//! The object versions that added what their names say (`ObjectVersion.h`). Unreal 5 counts apart, from 1000.

pub const ENGINE_VERSION: i32 = 336;
pub const SOFT_REFERENCES: i32 = 384;
pub const COMPATIBLE_VERSION: i32 = 444;
pub const GATHERED_TEXT: i32 = 459;
pub const NAME_HASHES: i32 = 504;
pub const EXPORT_TEMPLATES: i32 = 508;
pub const SEARCHABLE_NAMES: i32 = 510;
pub const SOFT_REFERENCES_AS_NAMES: i32 = 514;
pub const LOCALIZATION_ID: i32 = 516;
pub const PACKAGE_OWNER: i32 = 518;
pub const IMPORT_PACKAGE_NAMES: i32 = 520;
pub const DEPENDENCY_FLAGS: i32 = 521;
pub const NEWEST_UE4: i32 = 522;

pub const UE5_OPTIONAL_IMPORTS: i32 = 1003;
pub const UE5_SOFT_OBJECT_PATHS: i32 = 1008;
pub const UE5_METADATA_OFFSET: i32 = 1014;
pub const UE5_VERSE_CELLS: i32 = 1015;
pub const UE5_SAVED_HASH: i32 = 1016;
pub const UE5_TYPE_HIERARCHIES: i32 = 1018;
/// Unreal 5.7 and 5.8 save this.
pub const NEWEST_UE5: i32 = 1018;
