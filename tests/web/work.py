"""Computations for the tests of workers, in a module that a worker process can import."""

import os
import time


def process_id(**_):
    return {"process": os.getpid()}


def endless(progress):
    while True:
        progress(1, 2)
        time.sleep(0.01)


def stuck(progress):
    progress(1, 2)
    time.sleep(3600)
