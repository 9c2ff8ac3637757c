/// The language to translate to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// HLSL for Direct3D 11: shader model 5 on FXC, 6 on DXC.
    Hlsl,
}
