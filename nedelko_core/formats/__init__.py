"""What users keep: links, study files, distribution files and exported code. Each opens in every later release."""
