//! Entries as one Parquet file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, ZstdLevel};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;

const SCHEMA: &str = "message entry {
    required int64 place;
    required binary run (STRING);
    required binary trace (STRING);
    required int64 seq;
    required int64 time (TIMESTAMP(MILLIS, true));
    required binary kind (STRING);
    required binary digest;
    required binary hash;
    optional binary salt;
    optional binary content (STRING);
}";
/// Their values do not repeat, and no query goes by their least or greatest.
const UNIQUE_COLUMNS: [&str; 4] = ["digest", "hash", "salt", "content"];
/// Of a file that is read. Ours stay well below both.
const MOST_ROWS: i64 = 1_000_000;
const MOST_BYTES: i64 = 512 << 20;

/// An entry, with all that is needed to check it.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// Counts the entries of all runs, from 1, in the order of their commits.
    pub place: i64,
    pub run: String,
    pub trace: String,
    pub seq: u32,
    pub time_ms: i64,
    pub kind: String,
    pub digest: [u8; 32],
    pub hash: [u8; 32],
    /// It and the content are `None` once they have been erased.
    pub salt: Option<[u8; 16]>,
    pub content: Option<String>,
}

pub fn encode(records: &[Record]) -> Result<Vec<u8>> {
    let mut properties =
        WriterProperties::builder().set_compression(Compression::ZSTD(ZstdLevel::try_new(3)?));
    for name in UNIQUE_COLUMNS {
        properties = properties
            .set_column_dictionary_enabled(name.into(), false)
            .set_column_statistics_enabled(name.into(), EnabledStatistics::None);
    }
    let (schema, properties) = (Arc::new(parse_message_type(SCHEMA)?), Arc::new(properties.build()));
    let mut file = SerializedFileWriter::new(Vec::new(), schema, properties)?;
    let mut group = file.next_row_group()?;
    let numbers = |group: &mut Group, get: fn(&Record) -> i64| {
        write::<Int64Type>(group, records.iter().map(|record| Some(get(record))))
    };
    let bytes = |group: &mut Group, get: fn(&Record) -> Option<&[u8]>| {
        write::<ByteArrayType>(
            group,
            records.iter().map(|record| get(record).map(|bytes| bytes.to_vec().into())),
        )
    };
    numbers(&mut group, |record| record.place)?;
    bytes(&mut group, |record| Some(record.run.as_bytes()))?;
    bytes(&mut group, |record| Some(record.trace.as_bytes()))?;
    numbers(&mut group, |record| record.seq.into())?;
    numbers(&mut group, |record| record.time_ms)?;
    bytes(&mut group, |record| Some(record.kind.as_bytes()))?;
    bytes(&mut group, |record| Some(&record.digest))?;
    bytes(&mut group, |record| Some(&record.hash))?;
    bytes(&mut group, |record| record.salt.as_ref().map(|salt| &salt[..]))?;
    bytes(&mut group, |record| record.content.as_ref().map(String::as_bytes))?;
    group.close()?;
    file.into_inner()
}

type Group<'a> = SerializedRowGroupWriter<'a, Vec<u8>>;

fn write<T: DataType>(group: &mut Group, cells: impl Iterator<Item = Option<T::T>>) -> Result<()> {
    let (mut values, mut levels) = (Vec::new(), Vec::new());
    for cell in cells {
        levels.push(i16::from(cell.is_some()));
        values.extend(cell);
    }
    let mut column = group.next_column()?.ok_or_else(|| misfit("a column is missing"))?;
    column.typed::<T>().write_batch(&values, Some(&levels), None)?;
    column.close()
}

pub fn decode(file: Bytes) -> Result<Vec<Record>> {
    // The library does not promise to meet every damaged page with an error.
    catch_unwind(AssertUnwindSafe(|| read_groups(file))).unwrap_or_else(|_| Err(misfit("a page is damaged")))
}

fn read_groups(file: Bytes) -> Result<Vec<Record>> {
    let file = SerializedFileReader::new(file)?;
    let groups = file.metadata().row_groups();
    if *file.metadata().file_metadata().schema() != parse_message_type(SCHEMA)? {
        return Err(misfit("it has other columns than an archive's"));
    }
    let (rows, bytes) = groups.iter().fold((0_i64, 0_i64), |(rows, bytes), group| {
        (
            rows.saturating_add(group.num_rows().saturating_abs()),
            bytes.saturating_add(group.total_byte_size()),
        )
    });
    if rows > MOST_ROWS || bytes > MOST_BYTES {
        return Err(misfit("it holds more than an archive's file may"));
    }
    let mut records = Vec::new();
    for group in 0..groups.len() {
        let group = &*file.get_row_group(group)?;
        let (numbers, bytes) = (|at| read::<Int64Type>(group, at), |at| read::<ByteArrayType>(group, at));
        let (mut places, mut seqs, mut times) = (numbers(0)?, numbers(3)?, numbers(4)?);
        let (mut runs, mut traces, mut kinds) = (bytes(1)?, bytes(2)?, bytes(5)?);
        let (mut digests, mut hashes, mut salts, mut contents) = (bytes(6)?, bytes(7)?, bytes(8)?, bytes(9)?);
        let mut next = || {
            Some(Record {
                place: places.next()??,
                run: text(runs.next()??)?,
                trace: text(traces.next()??)?,
                seq: seqs.next()??.try_into().ok()?,
                time_ms: times.next()??,
                kind: text(kinds.next()??)?,
                digest: array(digests.next()??)?,
                hash: array(hashes.next()??)?,
                salt: salts.next()?.map_or(Some(None), |salt| array(salt).map(Some))?,
                content: contents.next()?.map_or(Some(None), |content| text(content).map(Some))?,
            })
        };
        for _ in 0..group.metadata().num_rows() {
            records.push(next().ok_or_else(|| misfit("a row is damaged"))?);
        }
    }
    Ok(records)
}

fn read<T: DataType>(
    group: &dyn RowGroupReader,
    at: usize,
) -> Result<impl Iterator<Item = Option<T::T>> + use<T>> {
    let rows = usize::try_from(group.metadata().num_rows()).unwrap_or(0);
    let mut column =
        T::get_column_reader(group.get_column_reader(at)?).ok_or_else(|| misfit("a column is damaged"))?;
    let (mut values, mut levels) = (Vec::new(), Vec::new());
    column.read_records(rows, Some(&mut levels), None, &mut values)?;
    // A column that is never null has no levels.
    levels.resize(rows, 1);
    let mut values = values.into_iter();
    Ok(levels.into_iter().map(move |level| if level == 0 { None } else { values.next() }))
}

fn text(cell: ByteArray) -> Option<String> {
    str::from_utf8(cell.data()).ok().map(str::to_owned)
}

fn array<const N: usize>(cell: ByteArray) -> Option<[u8; N]> {
    cell.data().try_into().ok()
}

fn misfit(why: &str) -> ParquetError {
    ParquetError::General(why.to_owned())
}
