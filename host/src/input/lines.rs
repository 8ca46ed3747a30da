//! Bytes as decoded lines.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::mem;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{InputError, Place, Result};
use super::line::{BLANKS, Line};

const BUFFER_BYTES: usize = 64 * 1024;
/// These limits stop endless text.
pub(super) const MAX_LINE_BYTES: usize = 16 << 20;
const MAX_SKIPPED_LINES: u64 = 1_000_000;

/// How `.xlsx` and `.ods` files start, and how `.xls` files do.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

/// Stands on one line of a text, and never waits for more than the end of that line.
pub(crate) struct Lines<'a> {
    /// It is empty before the first line and past the last.
    pub line: Line,
    source: BufReader<Box<dyn Read + 'a>>,
    /// The line before it is decoded.
    bytes: Vec<u8>,
    /// If so, a line feed that comes next is only the second half of a CRLF.
    is_after_return: bool,
    is_past_end: bool,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: impl Read + 'a) -> Self {
        let text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes);
        Self {
            line: Line::default(),
            source: BufReader::with_capacity(BUFFER_BYTES, Box::new(text)),
            bytes: Vec::new(),
            is_after_return: false,
            is_past_end: false,
        }
    }

    /// Gives the source the `name` that errors call it.
    pub fn named(mut self, name: impl AsRef<str>) -> Self {
        self.line.source = Some(name.as_ref().into());
        self
    }

    pub fn name(&self) -> &str {
        self.line.source.as_deref().unwrap_or_default()
    }

    /// An error that quotes the rest of the line.
    pub fn unexpected(&self, expected: impl Display) -> InputError {
        self.line.unexpected(self.line.rest(), expected)
    }

    /// Says whether a word is left, and goes to its line if it is not on this one.
    pub fn find_word(&mut self) -> Result<bool> {
        Ok(!self.line.rest().is_empty() || self.advance_past(|line| line.text.is_empty())?)
    }

    /// Goes to the next line for which `is_skipped` is false, and says whether there is one.
    pub fn advance_past(&mut self, mut is_skipped: impl FnMut(&Line) -> bool) -> Result<bool> {
        let (start, mut skipped_bytes) = (self.line.number, 0);
        while self.advance_unless(|_| false)? {
            if !is_skipped(&self.line) {
                return Ok(true);
            }
            skipped_bytes += self.bytes.len();
            if skipped_bytes > MAX_LINE_BYTES || self.line.number - start > MAX_SKIPPED_LINES {
                return Err(self.line.refuse("at most a million blank lines", "more"));
            }
        }
        Ok(false)
    }

    /// Joins the following lines to this one, up to the first that has an odd number of quotes.
    pub fn join_to_closing_quote(&mut self) -> Result<Line> {
        let mut joined = self.line.clone();
        while joined.text.len() <= MAX_LINE_BYTES && self.advance_unless(|_| false)? {
            joined.text.extend(["\n", &self.line.text]);
            if self.line.text.matches('"').count() % 2 == 1 {
                return Ok(joined);
            }
        }
        Err(joined.refuse("a closing quote within 16 MiB", "none"))
    }

    /// Goes to the next line, and says whether there is one. Lines that a `fast_path` takes are
    /// passed over without being decoded.
    pub fn advance_unless(&mut self, mut fast_path: impl FnMut(&[u8]) -> bool) -> Result<bool> {
        self.line.text.clear();
        self.line.passed = 0;
        while self.read_line()? {
            let is_signed = |signature: &&[u8]| self.bytes.starts_with(signature);
            if self.line.number == 1 && WORKBOOK_SIGNATURES.iter().any(is_signed) {
                let error = self.line.refuse("text", "a workbook");
                return Err(error.hint("save it as CSV"));
            }
            if !fast_path(&self.bytes) {
                let text = String::from_utf8_lossy(&self.bytes);
                self.line.text += text.trim_end_matches(BLANKS);
                self.line.pass(0);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads up to LF, CRLF, CR or the end of the input.
    fn read_line(&mut self) -> Result<bool> {
        self.bytes.clear();
        self.line.number += u64::from(!self.is_past_end);
        while self.has_more()? {
            self.finish_line_end();
            let buffer = self.source.buffer();
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let (text, line_end) = buffer.split_at(end.unwrap_or(buffer.len()));
            self.bytes.extend_from_slice(text);
            self.is_after_return = line_end.starts_with(b"\r");
            self.source.consume(text.len() + usize::from(end.is_some()));
            if self.bytes.len() > MAX_LINE_BYTES {
                return Err(self.line.refuse("a line of at most 16 MiB", "more"));
            }
            if end.is_some() {
                return Ok(true);
            }
        }
        self.is_past_end = self.bytes.is_empty();
        Ok(!self.is_past_end)
    }

    /// Waits until some text is buffered, or the input has ended.
    pub fn has_more(&mut self) -> Result<bool> {
        match self.source.fill_buf() {
            Ok([_, ..]) => return Ok(true),
            // A terminal would wait again if it were read again.
            Ok([]) => *self.source.get_mut() = Box::new(io::empty()),
            Err(error) if error.kind() == ErrorKind::Interrupted => return self.has_more(),
            Err(error) => {
                let (name, line) = (self.line.source.as_deref(), self.line.number);
                return Err(InputError::unreadable(
                    name,
                    Place { line, column: 1 },
                    error,
                ));
            }
        }
        Ok(false)
    }

    #[inline]
    fn finish_line_end(&mut self) {
        if let Some(&next) = self.source.buffer().first()
            && mem::take(&mut self.is_after_return)
        {
            self.source.consume((next == b'\n').into());
        }
    }

    /// The text after this line that can be had without waiting for the source.
    #[inline]
    pub fn buffered(&mut self) -> &[u8] {
        self.finish_line_end();
        self.source.buffer()
    }

    /// Passes so many buffered `bytes`, which are whole `lines` that end with a line feed.
    #[inline]
    pub fn skip_buffered(&mut self, bytes: usize, lines: u64) {
        self.source.consume(bytes);
        self.line.number += lines;
    }
}
