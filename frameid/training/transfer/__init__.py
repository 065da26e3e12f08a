"""Teaching other languages what an English model knows, through parallel text and generated lexicons."""
