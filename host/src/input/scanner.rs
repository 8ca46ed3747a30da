use std::fmt::Display;
use std::io::{ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{InputError, Place};
use super::wording::{QUOTED_BYTES, quote};

const BUFFER: usize = 64 * 1024;

fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

pub(crate) fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

fn is_white(byte: u8) -> bool {
    is_blank(byte) || is_line_end(byte)
}

/// White space, or what separates the cells of a spreadsheet.
pub(super) fn ends_value(byte: u8) -> bool {
    is_white(byte) || byte == b',' || byte == b';'
}

/// A cursor over decoded text that knows its line and column.
pub(crate) struct Scanner<'a> {
    /// What errors call the source.
    name: Option<String>,
    source: Box<dyn Read + 'a>,
    buffer: Box<[u8]>,
    at: usize,
    filled: usize,
    /// The bytes of the input that came before the buffer.
    passed: u64,
    ended: bool,
    line: u64,
    line_start: u64,
    /// Where the latest carriage return ended. A line feed just there ends no further line.
    return_end: Option<u64>,
    /// The tabs of this line that were passed as white space.
    skipped_tabs: u64,
    /// Whether the source may be read, which can mean waiting for it.
    may_wait: bool,
}

/// A place to go back to, which holds until the source is next read.
pub(crate) struct Checkpoint {
    at: usize,
    line: u64,
    line_start: u64,
    return_end: Option<u64>,
}

impl<'a> Scanner<'a> {
    pub fn new(bytes: impl Read + 'a) -> Self {
        let text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes);
        Self {
            name: None,
            source: Box::new(text),
            buffer: vec![0; BUFFER].into(),
            at: 0,
            filled: 0,
            passed: 0,
            ended: false,
            line: 1,
            line_start: 0,
            return_end: None,
            skipped_tabs: 0,
            may_wait: true,
        }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        let name = Some(name.into());
        Self { name, ..self }
    }

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    /// From now until [`Scanner::resume`], needing more than is buffered is an error.
    pub fn pause(&mut self) -> Checkpoint {
        self.may_wait = false;
        Checkpoint {
            at: self.at,
            line: self.line,
            line_start: self.line_start,
            return_end: self.return_end,
        }
    }

    /// Ends a pause, and gives back all that was passed since `rewind_to`.
    pub fn resume(&mut self, rewind_to: Option<Checkpoint>) {
        self.may_wait = true;
        if let Some(checkpoint) = rewind_to {
            Checkpoint {
                at: self.at,
                line: self.line,
                line_start: self.line_start,
                return_end: self.return_end,
            } = checkpoint;
        }
    }

    /// The bytes passed so far.
    pub fn offset(&self) -> u64 {
        self.passed + self.at as u64
    }

    pub fn place(&self) -> Place {
        Place {
            line: self.line,
            column: self.offset() - self.line_start + 1,
        }
    }

    /// What can be had without waiting for the source.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.at..self.filled]
    }

    /// The next byte, or `None` at the end.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>, InputError> {
        if self.at == self.filled {
            self.refill()?;
        }
        Ok(self.buffered().first().copied())
    }

    /// The next byte, or `None` at white space or the end.
    #[inline]
    pub fn peek_in_word(&mut self) -> Result<Option<u8>, InputError> {
        Ok(self.peek()?.filter(|&byte| !is_white(byte)))
    }

    /// The bytes before the first that `is_end`, or the first `most` of them, which must be few.
    pub(super) fn peek_until(
        &mut self,
        is_end: impl Fn(u8) -> bool,
        most: usize,
    ) -> Result<&[u8], InputError> {
        let mut length = 0;
        while length < most {
            match self.buffered().get(length) {
                Some(&byte) if !is_end(byte) => length += 1,
                None if !self.ended => self.refill()?,
                _ => break,
            }
        }
        Ok(&self.buffered()[..length])
    }

    /// Whether `text`, which is short, comes next.
    pub fn is_at(&mut self, text: &[u8]) -> Result<bool, InputError> {
        while !self.ended && self.buffered().len() < text.len() && text.starts_with(self.buffered())
        {
            self.refill()?;
        }
        Ok(self.buffered().starts_with(text))
    }

    /// Whether the line or the input ends here.
    pub fn is_at_line_end(&mut self) -> Result<bool, InputError> {
        Ok(self.peek()?.is_none_or(is_line_end))
    }

    #[cold]
    fn refill(&mut self) -> Result<(), InputError> {
        if !self.may_wait {
            return Err(self.unreadable(ErrorKind::WouldBlock));
        }
        self.buffer.copy_within(self.at..self.filled, 0);
        self.passed = self.offset();
        (self.at, self.filled) = (0, self.filled - self.at);
        while !self.ended {
            match self.source.read(&mut self.buffer[self.filled..]) {
                Ok(read) => {
                    self.filled += read;
                    self.ended = read == 0;
                    break;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(self.unreadable(error)),
            }
        }
        Ok(())
    }

    fn unreadable(&self, cause: impl Display) -> InputError {
        InputError::unreadable(self.name.as_deref(), self.place(), cause)
    }

    /// Passes buffered bytes that hold no line end.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Passes buffered bytes that finish `lines` lines, the last of them with a line feed.
    #[inline]
    pub fn advance_lines(&mut self, bytes: usize, lines: u64) {
        self.at += bytes;
        self.line += lines;
        (self.line_start, self.skipped_tabs) = (self.offset(), 0);
    }

    /// Passes spaces and tabs.
    pub fn skip_blanks(&mut self) -> Result<(), InputError> {
        while self.peek()?.is_some_and(is_blank) {
            self.advance(1);
        }
        Ok(())
    }

    /// Passes one byte of white space, if one is next. LF, CRLF and CR each end a line.
    #[inline]
    pub fn skip_one_white(&mut self) -> Result<bool, InputError> {
        match self.peek()? {
            Some(b'\n') => self.advance_lines(1, (self.return_end != Some(self.offset())).into()),
            Some(b'\r') => {
                self.advance_lines(1, 1);
                self.return_end = Some(self.offset());
            }
            Some(byte) if is_blank(byte) => {
                self.skipped_tabs += u64::from(byte == b'\t');
                self.advance(1);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Passes all white space, and counts the lines that it ends.
    #[inline]
    pub fn skip_white(&mut self) -> Result<u64, InputError> {
        let line = self.line;
        while self.skip_one_white()? {}
        Ok(self.line - line)
    }

    /// The tabs of this line that were passed as white space. In a table they may be empty cells.
    pub fn skipped_tabs(&self) -> u64 {
        self.skipped_tabs
    }

    /// An error that says what was found at `place`.
    pub fn mismatch(
        &self,
        place: Place,
        expected: impl Display,
        found: impl Display,
    ) -> InputError {
        InputError::mismatch(self.name.as_deref(), place, expected, found)
    }

    /// An error that quotes whatever comes next.
    #[cold]
    pub fn unexpected(&mut self, expected: impl Display) -> InputError {
        self.unexpected_word(self.place(), "", expected)
    }

    /// An error that quotes the word at `place`, of which `passed` has been read already.
    #[cold]
    pub(super) fn unexpected_word(
        &mut self,
        place: Place,
        passed: &str,
        expected: impl Display,
    ) -> InputError {
        match self.describe(passed.into()) {
            Ok(found) => self.mismatch(place, expected, found),
            Err(unreadable) => unreadable,
        }
    }

    fn describe(&mut self, mut word: Vec<u8>) -> Result<String, InputError> {
        while let Some(byte) = self.peek()? {
            if word.is_empty() && is_line_end(byte) {
                return Ok("the end of the line".into());
            }
            if word.len() > QUOTED_BYTES || (!word.is_empty() && ends_value(byte)) {
                break;
            }
            word.push(byte);
            self.advance(1);
        }
        if word.is_empty() {
            let empty = self.offset() == 0;
            return Ok(if empty {
                "an empty file"
            } else {
                "the end of the input"
            }
            .into());
        }
        Ok(quote(&word))
    }
}
