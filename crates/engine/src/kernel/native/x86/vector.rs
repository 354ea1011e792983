//! The two sizes of vector, and the instructions for each.

use crate::kernel::formula::Logic;
use iced_x86::{Code, Register};

/// Only for [`Vector::Zmm`].
pub(super) const TERNARY: Code = Code::EVEX_Vpternlogq_zmm_k1z_zmm_zmmm512b64_imm8;
/// Only for [`Vector::Zmm`], with VBMI2.
pub(super) const FUNNEL: Code = Code::EVEX_Vpshrdq_zmm_k1z_zmm_zmmm512b64_imm8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Vector {
    /// AVX2.
    Ymm,
    /// AVX-512.
    Zmm,
}

impl Vector {
    /// Words in a vector.
    pub fn lanes(self) -> usize {
        match self {
            Self::Ymm => 4,
            Self::Zmm => 8,
        }
    }

    pub fn register_count(self) -> usize {
        match self {
            Self::Ymm => 16,
            Self::Zmm => 32,
        }
    }

    pub fn register(self, index: usize) -> Register {
        match self {
            Self::Ymm => Register::YMM0 + index as u32,
            Self::Zmm => Register::ZMM0 + index as u32,
        }
    }

    pub fn load(self) -> Code {
        match self {
            Self::Ymm => Code::VEX_Vmovdqu_ymm_ymmm256,
            Self::Zmm => Code::EVEX_Vmovdqu64_zmm_k1z_zmmm512,
        }
    }

    pub fn store(self) -> Code {
        match self {
            Self::Ymm => Code::VEX_Vmovdqu_ymmm256_ymm,
            Self::Zmm => Code::EVEX_Vmovdqu64_zmmm512_k1z_zmm,
        }
    }

    pub fn shift_up(self) -> Code {
        match self {
            Self::Ymm => Code::VEX_Vpsllq_ymm_ymm_imm8,
            Self::Zmm => Code::EVEX_Vpsllq_zmm_k1z_zmmm512b64_imm8,
        }
    }

    pub fn shift_down(self) -> Code {
        match self {
            Self::Ymm => Code::VEX_Vpsrlq_ymm_ymm_imm8,
            Self::Zmm => Code::EVEX_Vpsrlq_zmm_k1z_zmmm512b64_imm8,
        }
    }

    pub fn logic(self, logic: Logic) -> Code {
        match (self, logic) {
            (Self::Ymm, Logic::And) => Code::VEX_Vpand_ymm_ymm_ymmm256,
            (Self::Ymm, Logic::Or) => Code::VEX_Vpor_ymm_ymm_ymmm256,
            (Self::Ymm, Logic::Xor) => Code::VEX_Vpxor_ymm_ymm_ymmm256,
            (Self::Ymm, Logic::AndNot) => Code::VEX_Vpandn_ymm_ymm_ymmm256,
            (Self::Zmm, Logic::And) => Code::EVEX_Vpandq_zmm_k1z_zmm_zmmm512b64,
            (Self::Zmm, Logic::Or) => Code::EVEX_Vporq_zmm_k1z_zmm_zmmm512b64,
            (Self::Zmm, Logic::Xor) => Code::EVEX_Vpxorq_zmm_k1z_zmm_zmmm512b64,
            (Self::Zmm, Logic::AndNot) => Code::EVEX_Vpandnq_zmm_k1z_zmm_zmmm512b64,
        }
    }
}
