//! Entries as one Parquet file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::vec;

use bytes::Bytes;
use parquet::basic::{Compression, ZstdLevel};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{ByteArray, ByteArrayType, DataType, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaDataReader};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;

use crate::pages::{Pages, Room};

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
const MOST_ROWS: usize = 200_000;
/// The library recurses for each level of the schema in it.
const MOST_FOOTER_BYTES: u32 = 4096;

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
    catch_unwind(AssertUnwindSafe(|| read_records(file))).unwrap_or_else(|_| Err(misfit("a page is damaged")))
}

fn read_records(file: Bytes) -> Result<Vec<Record>> {
    let footer_bytes =
        file.strip_suffix(b"PAR1").and_then(<[u8]>::last_chunk).copied().map(u32::from_le_bytes);
    if footer_bytes.is_none_or(|bytes| bytes > MOST_FOOTER_BYTES) {
        return Err(misfit("it does not end as an archive's file does"));
    }
    let footer = ParquetMetaDataReader::new().parse_and_finish(&file)?;
    if *footer.file_metadata().schema() != parse_message_type(SCHEMA)? {
        return Err(misfit("it has other columns than an archive's"));
    }
    let [group] = footer.row_groups() else { return Err(misfit("it is not one group of rows")) };
    let rows = usize::try_from(group.num_rows()).ok().filter(|&rows| rows <= MOST_ROWS);
    let rows = rows.ok_or_else(|| misfit(&format!("it has more than the limit of {MOST_ROWS} rows")))?;

    let room = Room::default();
    let numbers = |at| read::<Int64Type>(&file, group.column(at), rows, &room);
    let bytes = |at| read::<ByteArrayType>(&file, group.column(at), rows, &room);
    // A dictionary holds a text once, and each row that names it gets a copy.
    let texts = |at| {
        let cells = bytes(at)?;
        room.take(cells.as_slice().iter().flatten().map(ByteArray::len).sum()).map(|()| cells)
    };
    let (mut places, mut seqs, mut times) = (numbers(0)?, numbers(3)?, numbers(4)?);
    let (mut runs, mut traces, mut kinds, mut contents) = (texts(1)?, texts(2)?, texts(5)?, texts(9)?);
    let (mut digests, mut hashes, mut salts) = (bytes(6)?, bytes(7)?, bytes(8)?);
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
    (0..rows).map(|_| next().ok_or_else(|| misfit("a row is damaged"))).collect()
}

fn read<T: DataType>(
    file: &Bytes,
    column: &ColumnChunkMetaData,
    rows: usize,
    room: &Room,
) -> Result<vec::IntoIter<Option<T::T>>> {
    let pages = Box::new(Pages::new(file, column, rows, room)?);
    let (mut values, mut levels) = (Vec::new(), Vec::new());
    let mut reader = ColumnReaderImpl::<T>::new(column.column_descr_ptr(), pages);
    if reader.read_records(rows, Some(&mut levels), None, &mut values)?.0 < rows {
        return Err(misfit("a column is cut short"));
    }
    // A column that is never null has no levels.
    levels.resize(rows, 1);
    let mut values = values.into_iter();
    let cells = levels.into_iter().map(|level| if level == 0 { None } else { values.next() });
    Ok(Vec::from_iter(cells).into_iter())
}

fn text(cell: ByteArray) -> Option<String> {
    str::from_utf8(cell.data()).ok().map(str::to_owned)
}

fn array<const N: usize>(cell: ByteArray) -> Option<[u8; N]> {
    cell.data().try_into().ok()
}

pub(crate) fn misfit(why: &str) -> ParquetError {
    ParquetError::General(why.to_owned())
}
