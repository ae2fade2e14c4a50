from grainsage.knowledge.owner_only import keep_private, make_private_folder


def test_others_lose_their_rights_but_a_group_that_may_write_does_not(tmp_path):
    files = {tmp_path / str(mode): mode for mode in (0o644, 0o444, 0o664)}
    for file, mode in files.items():
        file.touch()
        file.chmod(mode)
    keep_private(tmp_path / "absent", *files)
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600, 0o400, 0o660]


def test_a_new_folder_is_private_and_one_that_the_user_chose_is_left(tmp_path):
    tmp_path.chmod(0o755)
    folders = [tmp_path, tmp_path / "data/grainsage"]
    for folder in folders:
        make_private_folder(folder)
    assert [folder.stat().st_mode & 0o777 for folder in folders] == [0o755, 0o700]
