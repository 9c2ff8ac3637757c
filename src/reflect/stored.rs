//! An interface in a form that serde can write. Variables share their structs and their source, and copies of those
//! could take exponential space, so here they name them by position.

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Block, FlatSize, Interface, ShaderVariable, StructType, VariableType};
use crate::source::{Location, SourceTable, StoredLocation};
use crate::tree::{BuiltinVariable, Interpolation, Precision, Sampling, Ty};

/// Declares the stored form of a struct, and the conversions either way. `copied` fields keep their types.
macro_rules! stored {
    ($stored:ident for $original:ident, copied { $($copied:ident: $ty:ty,)* } converted { $($converted:ident: $via:ty,)* }) => {
        #[derive(Serialize, Deserialize)]
        struct $stored {
            $($copied: $ty,)*
            $($converted: <$via as Store>::Stored,)*
        }

        impl Store for $original {
            type Stored = $stored;

            fn store(&self, tables: &mut Writer<'_>) -> $stored {
                $stored { $($copied: Clone::clone(&self.$copied),)* $($converted: self.$converted.store(tables),)* }
            }

            fn restore(stored: $stored, tables: &Reader<'_>) -> $original {
                $original { $($copied: stored.$copied,)* $($converted: Store::restore(stored.$converted, tables),)* }
            }
        }
    };
}

stored! {
    Declarations for Interface,
    copied { view_count: Option<u32>, }
    converted {
        attributes: Vec<ShaderVariable>, uniforms: Vec<ShaderVariable>, blocks: Vec<Block>,
        varyings: Vec<ShaderVariable>, outputs: Vec<ShaderVariable>,
    }
}

stored! {
    StoredVariable for ShaderVariable,
    copied {
        name: String, mapped_name: String, array_size: Option<u32>, precision: Precision,
        builtin: Option<BuiltinVariable>, is_statically_used: bool, is_active: bool, is_invariant: bool,
        interpolation: Interpolation, sampling: Sampling, location: Option<u32>, blend_index: Option<u32>,
        is_row_major: bool, is_hidden: bool, is_dropped: bool,
    }
    converted { ty: VariableType, declared_at: Location, }
}

stored! {
    StoredStruct for StructType,
    copied { name: String, flat_size: FlatSize, rows: u64, has_data: bool, }
    converted { fields: Vec<ShaderVariable>, }
}

stored! {
    StoredBlock for Block,
    copied {
        name: String, mapped_name: String, instance_name: Option<String>, array_size: Option<u32>, bytes: u64,
        is_statically_used: bool, is_active: bool,
    }
    converted { members: Vec<ShaderVariable>, declared_at: Location, }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredInterface {
    /// Each comes after those that it holds.
    structs: Vec<StoredStruct>,
    declarations: Declarations,
}

impl StoredInterface {
    pub fn new(interface: &Interface, sources: &mut SourceTable) -> StoredInterface {
        let mut tables = Writer { sources, structs: Vec::new(), positions: HashMap::default() };
        let declarations = interface.store(&mut tables);
        StoredInterface { structs: tables.structs, declarations }
    }

    pub fn restore(self, sources: &SourceTable) -> Interface {
        let mut tables = Reader { sources, structs: Vec::new() };
        for stored in self.structs {
            tables.structs.push(Arc::new(StructType::restore(stored, &tables)));
        }
        Interface::restore(self.declarations, &tables)
    }
}

struct Writer<'s> {
    sources: &'s mut SourceTable,
    structs: Vec<StoredStruct>,
    positions: HashMap<*const StructType, usize>,
}

struct Reader<'s> {
    sources: &'s SourceTable,
    structs: Vec<Arc<StructType>>,
}

trait Store {
    type Stored;

    fn store(&self, tables: &mut Writer<'_>) -> Self::Stored;
    fn restore(stored: Self::Stored, tables: &Reader<'_>) -> Self;
}

impl<T: Store> Store for Vec<T> {
    type Stored = Vec<T::Stored>;

    fn store(&self, tables: &mut Writer<'_>) -> Self::Stored {
        self.iter().map(|item| item.store(tables)).collect()
    }

    fn restore(stored: Self::Stored, tables: &Reader<'_>) -> Self {
        stored.into_iter().map(|item| T::restore(item, tables)).collect()
    }
}

impl Store for Location {
    type Stored = StoredLocation;

    fn store(&self, tables: &mut Writer<'_>) -> StoredLocation {
        tables.sources.store(self)
    }

    fn restore(stored: StoredLocation, tables: &Reader<'_>) -> Location {
        tables.sources.restore(stored)
    }
}

#[derive(Serialize, Deserialize)]
enum StoredType {
    Basic(Ty),
    Struct(usize),
}

impl Store for VariableType {
    type Stored = StoredType;

    fn store(&self, tables: &mut Writer<'_>) -> StoredType {
        let declared = match self {
            VariableType::Basic(ty) => return StoredType::Basic(*ty),
            VariableType::Struct(declared) => declared,
        };
        if !tables.positions.contains_key(&Arc::as_ptr(declared)) {
            let stored = declared.store(tables);
            tables.positions.insert(Arc::as_ptr(declared), tables.structs.len());
            tables.structs.push(stored);
        }
        StoredType::Struct(tables.positions[&Arc::as_ptr(declared)])
    }

    fn restore(stored: StoredType, tables: &Reader<'_>) -> VariableType {
        match stored {
            StoredType::Basic(ty) => VariableType::Basic(ty),
            StoredType::Struct(position) => VariableType::Struct(Arc::clone(&tables.structs[position])),
        }
    }
}
