"""What long runs share: workers, and files that appear only when complete."""
