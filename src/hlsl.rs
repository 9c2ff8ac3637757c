//! Reading HLSL, and checking its entry points.
