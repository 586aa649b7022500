//! PENDING

pub fn compile(_out: &std::path::Path) -> crate::Result {
    Ok(())
}
