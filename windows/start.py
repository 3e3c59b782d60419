"""The script that PyInstaller turns into Workshop.exe."""

import ctypes
import multiprocessing
import os
import sys

if __name__ == "__main__":
    # PyInstaller's way of finding our DLLs is inherited, and Edge must load its own.
    os.add_dll_directory(sys._MEIPASS)
    ctypes.windll.kernel32.SetDllDirectoryW(None)
    multiprocessing.freeze_support()  # a worker goes no further

    from workshop.cli.desktop import main

    main(windows_expand_args=False)
