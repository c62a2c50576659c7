//! How values cross between a page and its workers, which share no memory. Both sides come from one build, so the
//! bytes have no version, and are never stored.

use bincode::Encode;
use bincode::config::{Configuration, Fixint, LittleEndian};
use bincode::enc::EncoderImpl;
use bincode::enc::write::SizeWriter;
use bincode::error::DecodeError;

/// Numbers keep their width, so that a value's size here is about what it takes in memory.
pub const FORMAT: Configuration<LittleEndian, Fixint> = bincode::config::legacy();

/// In bytes.
pub fn size(value: &impl Encode) -> usize {
    let mut encoder = EncoderImpl::new(SizeWriter::default(), FORMAT);
    value.encode(&mut encoder).map_or(0, |()| encoder.into_writer().bytes_written)
}

/// For a value that is built afresh on arrival.
pub fn refusal(cause: impl ToString) -> DecodeError {
    DecodeError::OtherString(cause.to_string())
}

/// `value` as the other side would get it.
#[cfg(test)]
pub fn crossed<T: Encode + bincode::Decode<()>>(value: &T) -> T {
    let bytes = bincode::encode_to_vec(value, FORMAT).unwrap();
    let (arrived, length) = bincode::decode_from_slice(&bytes, FORMAT).unwrap();
    assert_eq!([length, size(value)], [bytes.len(); 2]);
    arrived
}
