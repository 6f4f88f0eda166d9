from tools.vectors.files import FOLDER, files

for name, content in files().items():
    (FOLDER / name).write_bytes(content)
