"""Experiment 2: with many subjects, does the rise show within one category?"""
