"""Plots and pictures as PNG, SVG and PDF."""
