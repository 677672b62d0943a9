"""The GPU engine, on WebGPU. A device counts ordinary games and hands back the notable ones.

tallying.py plays a chunk, and checks.py compares a device with the processor. devices.py keeps a
process for each device, driver.py is that process, and the .wgsl files are what the device runs.
"""
