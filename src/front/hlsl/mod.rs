//! HLSL to a typed tree.
