"""Hand-outs. All their files are made before any is written, so a failure changes nothing."""
