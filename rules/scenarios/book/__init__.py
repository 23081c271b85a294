"""The ten scenarios of the Battle Book, a file each."""
