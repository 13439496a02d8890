//! Packed storage for the values of consecutive heaps.

/// Values by index, in the narrowest form that the solver found.
#[derive(Clone, Debug)]
pub enum Table {
    /// Two values a byte, the lower index in the low half.
    Nibbles {
        /// The packed values.
        bytes: Vec<u8>,
        /// How many there are.
        len: u64,
    },
    /// Values under 2^8.
    U8(Vec<u8>),
    /// Values under 2^16.
    U16(Vec<u16>),
    /// Values under 2^32.
    U32(Vec<u32>),
    /// Any values.
    U64(Vec<u64>),
}

impl Table {
    /// How many values there are.
    pub fn len(&self) -> u64 {
        match self {
            Self::Nibbles { len, .. } => *len,
            Self::U8(values) => values.len() as u64,
            Self::U16(values) => values.len() as u64,
            Self::U32(values) => values.len() as u64,
            Self::U64(values) => values.len() as u64,
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory that the values take.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Nibbles { bytes, .. } | Self::U8(bytes) => bytes.len() as u64,
            Self::U16(_) => 2 * self.len(),
            Self::U32(_) => 4 * self.len(),
            Self::U64(_) => 8 * self.len(),
        }
    }

    /// The value at `index`, which must be under the length.
    #[inline]
    pub fn get(&self, index: u64) -> u64 {
        let index = index as usize;
        match self {
            Self::Nibbles { bytes, .. } => (bytes[index / 2] >> (index % 2 * 4) & 15).into(),
            Self::U8(values) => values[index].into(),
            Self::U16(values) => values[index].into(),
            Self::U32(values) => values[index].into(),
            Self::U64(values) => values[index],
        }
    }
}
