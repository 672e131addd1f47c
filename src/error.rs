//! Every way in which a call can fail. Each message names the cause and the remedy.

use serde::Serialize;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("The input holds no text. Pass a document with at least one word.")]
    EmptyInput,
    #[error("Option `{name}` {problem}.")]
    InvalidOption { name: &'static str, problem: String },
    #[error("{what} is over the limit of {limit}. Split it and pass the parts one at a time.")]
    TooLarge { what: String, limit: String },
    #[error("This {format} cannot be read: {cause}. {remedy}")]
    Unreadable { format: &'static str, cause: String, remedy: &'static str },
    #[error("This PDF holds no text: its pages are probably scanned pictures. Run text recognition (OCR) on it first.")]
    Scan,
    /// One of several inputs failed.
    #[error("{name}: {cause}")]
    InSource { name: String, cause: Box<Error> },
    #[error("The model cannot be used: {cause}. Download it again, or name a BERT-family ONNX encoder.")]
    InvalidModel { cause: String },
    #[error("The call was aborted.")]
    Aborted,
    /// A failure of the embedding program (a download, a worker, a callback), passed through unchanged.
    #[error("{message}")]
    Host { code: ErrorCode, message: String },
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Host { code: ErrorCode::Internal, message: error.to_string() }
    }
}

/// The stable name of a kind of failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    EmptyInput,
    InvalidInput,
    InvalidOption,
    TooLarge,
    Unreadable,
    PasswordProtected,
    NoText,
    ModelUnavailable,
    InvalidModel,
    AssetUnavailable,
    LlmFailed,
    OutOfMemory,
    WorkerFailed,
    Aborted,
    Disposed,
    Internal,
}

impl Error {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::EmptyInput => ErrorCode::EmptyInput,
            Self::InvalidOption { .. } => ErrorCode::InvalidOption,
            Self::TooLarge { .. } => ErrorCode::TooLarge,
            Self::Unreadable { .. } => ErrorCode::Unreadable,
            Self::Scan => ErrorCode::NoText,
            Self::InSource { cause, .. } => cause.code(),
            Self::InvalidModel { .. } => ErrorCode::InvalidModel,
            Self::Aborted => ErrorCode::Aborted,
            Self::Host { code, .. } => *code,
        }
    }

    /// `problem` completes the sentence "Option `name` …".
    pub fn invalid_option(name: &'static str, problem: impl Into<String>) -> Self {
        Self::InvalidOption { name, problem: problem.into() }
    }

    pub fn invalid_model(cause: impl std::fmt::Display) -> Self {
        Self::InvalidModel { cause: cause.to_string() }
    }
}
