package org.example.studio

import androidx.appcompat.app.AppCompatActivity

class MainActivity : AppCompatActivity(R.layout.main)
