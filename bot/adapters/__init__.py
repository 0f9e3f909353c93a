"""One adapter a platform. An adapter only translates."""
