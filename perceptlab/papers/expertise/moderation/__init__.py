"""Experiment 1: does experience strengthen the link between face and object scores?"""
