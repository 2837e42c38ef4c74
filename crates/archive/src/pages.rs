//! A column's pages, checked before the library sees them. It allocates whatever their headers state.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytes::Bytes;
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use zstd::zstd_safe::get_frame_content_size;

use crate::columns::misfit;

/// Of one file's pages and the texts that are copied from them, together. Ours stay well below it.
const MOST_BYTES: usize = 512 << 20;

/// Counts the bytes that a file unpacks to.
#[derive(Clone, Default)]
pub struct Room(Arc<AtomicUsize>);

impl Room {
    pub fn take(&self, bytes: usize) -> Result<()> {
        if bytes > MOST_BYTES || self.0.fetch_add(bytes, Ordering::Relaxed) + bytes > MOST_BYTES {
            return Err(misfit(&format!("it unpacks to more than the limit of {} MiB", MOST_BYTES >> 20)));
        }
        Ok(())
    }
}

pub struct Pages {
    packed: SerializedPageReader<Bytes>,
    rows: usize,
    room: Room,
}

impl Pages {
    pub fn new(file: &Bytes, column: &ColumnChunkMetaData, rows: usize, room: &Room) -> Result<Self> {
        // So the library leaves the unpacking to us.
        let column = column.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build()?;
        let packed = SerializedPageReader::new(Arc::new(file.clone()), &column, rows, None)?;
        Ok(Self { packed, rows, room: room.clone() })
    }

    fn unpack(&self, mut page: Page) -> Result<Page> {
        // Other encodings state further counts of their own.
        let is_plain = matches!(page.encoding(), Encoding::PLAIN | Encoding::RLE_DICTIONARY);
        let fits = is_plain && page.num_values() as usize <= self.rows;
        let (true, Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. }) = (fits, &mut page) else {
            return Err(misfit("a page is not like an archive's"));
        };
        let size = get_frame_content_size(buf).ok().flatten().and_then(|size| usize::try_from(size).ok());
        let size = size.ok_or_else(|| misfit("a page is damaged"))?;
        self.room.take(size)?;
        *buf = zstd::bulk::decompress(buf, size)?.into();
        Ok(page)
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        self.packed.get_next_page()?.map(|page| self.unpack(page)).transpose()
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.packed.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.packed.skip_next_page()
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
