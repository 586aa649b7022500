//! PENDING

pub fn register(_out: &std::path::Path) -> crate::Result {
    Ok(())
}
