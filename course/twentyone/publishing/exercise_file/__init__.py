"""The students' exercise file. It is written from the exercises, and nothing is cut out of one."""
