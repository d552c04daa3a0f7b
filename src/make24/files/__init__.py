"""Tables in and out, and the workers that long runs over them share."""
