//! What a light userdata's tag and payload mean: a temporary's kind and serial, or a handle's kind and id.

use super::vm::{Light, PAYLOAD_BITS, TAGS};
use crate::capture::{HandleId, HandleKind, TempKind};
use crate::engine::stingray::Serial;

const FIRST_TEMP_TAG: u64 = 1;
const FIRST_HANDLE_TAG: u64 = FIRST_TEMP_TAG + TempKind::ALL.len() as u64;

const _: () = {
    assert!(Serial::BITS <= PAYLOAD_BITS && HandleId::BITS <= PAYLOAD_BITS);
    assert!(FIRST_HANDLE_TAG + HandleKind::ALL.len() as u64 <= TAGS);
};

impl Light {
    #[inline]
    pub fn temp(kind: TempKind, serial: Serial) -> Self {
        Self::new(FIRST_TEMP_TAG + kind as u64, serial.0)
    }

    #[inline]
    pub fn handle(kind: HandleKind, id: HandleId) -> Self {
        Self::new(FIRST_HANDLE_TAG + kind.index() as u64, id.0)
    }

    #[inline]
    pub fn as_temp(self, kind: TempKind) -> Option<Serial> {
        self.payload_under(FIRST_TEMP_TAG + kind as u64).map(Serial)
    }

    #[inline]
    pub fn as_handle(self, kind: HandleKind) -> Option<HandleId> {
        self.payload_under(FIRST_HANDLE_TAG + kind.index() as u64).map(HandleId)
    }

    pub fn any_temp(self) -> Option<(TempKind, Serial)> {
        let kind = *TempKind::ALL.get(self.tag().wrapping_sub(FIRST_TEMP_TAG) as usize)?;
        Some((kind, self.as_temp(kind)?))
    }

    pub fn any_handle(self) -> Option<(HandleKind, HandleId)> {
        let kind = *HandleKind::ALL.get(self.tag().wrapping_sub(FIRST_HANDLE_TAG) as usize)?;
        Some((kind, self.as_handle(kind)?))
    }
}
